// Running other programs. Like every script here, these expect the project's root as the working directory.

import { spawnSync } from "node:child_process";

/** Ends the command with a message and no stack trace. */
export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Runs a program in view, with `env` added to its environment, and ends the command if it fails. */
export function run(program, args, env = {}) {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", env: { ...process.env, ...env } });
  if (status !== 0) fail(`Failed: ${[program, ...args].join(" ")}${error ? `\n${error.message}` : ""}`);
}

/** Runs a script from node_modules. This avoids node_modules/.bin, which needs a shell on Windows. */
export function runPackage(script, args) {
  run(process.execPath, [`node_modules/${script}`, ...args]);
}

/** What a program prints, or undefined if it is missing or fails. */
export function outputOf(program, args) {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

export function succeeds(program, args) {
  return outputOf(program, args) !== undefined;
}
