// What localbayes.js knows of itself. Built into an app from the ES modules, it knows nothing.

/** The function that scripts/build/bundle.mjs wraps around localbayes.js. */
declare const classicScript: (() => void) | undefined;

export const IS_CLASSIC_SCRIPT = typeof classicScript === "function";

const source = (document.currentScript as HTMLScriptElement | null)?.src ?? "";

/** An inlined script has no address, or a data: one. */
export const SCRIPT_ADDRESS = IS_CLASSIC_SCRIPT && /^(https?|file):/.test(source) ? source : undefined;

export function scriptText(): string {
  return `(${classicScript})()`;
}
