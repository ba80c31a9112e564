// Folders and servers that last as long as a test.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { serve } from "../../scripts/serve.mjs";

/** A folder outside the checkout that holds `files`, which maps a path to its contents. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "localbayes-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

/** What the command prints. If it fails, the error holds its complaints. */
export function runIn(cwd, [program, ...args], env = {}) {
  const options = { cwd, encoding: "utf8", env: { ...process.env, ...env } };
  const { status, stdout, stderr, error } = spawnSync(program, args, options);
  assert.equal(status, 0, `Failed: ${[program, ...args].join(" ")}\n${error ?? stdout + stderr}`);
  return stdout;
}

/** Runs `commandFor(port)` on a free port of this computer, and waits until it answers. */
export async function startServer(commandFor, env = {}) {
  const { server, origin } = await serve();
  await once(server.close(), "close");
  const [program, ...args] = commandFor(new URL(origin).port);
  // In a process group of its own, so that its children end with it.
  const child = spawn(program, args, { detached: true, stdio: "ignore", env: { ...process.env, ...env } });
  const stop = () => child.exitCode === null && process.kill(-child.pid);
  await until(() => fetch(origin, { redirect: "manual" }), `${program} to start`).catch((error) => {
    stop();
    throw error;
  });
  return { origin, stop };
}

/** The first truthy result of `attempt`. */
export async function until(attempt, what) {
  let failure;
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await setTimeout(100)) {
    try {
      const result = await attempt();
      if (result) return result;
    } catch (error) {
      failure = error;
    }
  }
  assert.fail(`Waited in vain for ${what}. ${failure ?? ""}`);
}
