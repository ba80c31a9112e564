// Installs the npm packages when they are missing or differ from the lockfile. Each command preloads this
// with `node --import`, so that its own imports resolve.

import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const packagesIn = (lockfile) => (existsSync(lockfile) ? JSON.parse(readFileSync(lockfile)).packages : {});

const installed = packagesIn("node_modules/.package-lock.json");
const stale = Object.entries(packagesIn("package-lock.json")).some(
  ([path, { version, optional }]) => path !== "" && !optional && installed[path]?.version !== version,
);

// Without --ignore-scripts, npm would run `prepare` and so start a second build.
if (stale) execSync("npm ci --include=dev --ignore-scripts", { stdio: "inherit" });
