import envPaths from "env-paths";

/** Where the tools that we install are kept: outside the checkout, and shared between checkouts. */
export const CACHE = envPaths("localbayes", { suffix: "" }).cache;
