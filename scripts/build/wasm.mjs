// Rust → build/wasm/: wasm-bindgen's glue and types (`#wasm`) and the gzipped module (`#wasm-gzip`).

import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { setUpWasmBindgen, WASM_TARGET } from "../setup/rust.mjs";
import { outputOf, run, runPackage } from "../shell.mjs";

export async function buildWasm({ dev }) {
  setUpWasmBindgen();
  const profile = dev ? "debug" : "release";
  run("cargo", [
    ...["rustc", "--lib", "--crate-type", "cdylib", "--features", "web", "--target", WASM_TARGET],
    ...(dev ? [] : ["--release", "--config", withoutLocalPaths()]),
  ]);
  const { target_directory } = JSON.parse(outputOf("cargo", ["metadata", "--no-deps", "--format-version=1"]));
  const compiled = join(target_directory, WASM_TARGET, profile, "localbayes.wasm");

  // Each profile keeps its own results, so that a quick build does not cost the next release its slow steps.
  const folder = join("build", profile);
  const stamp = join(folder, `${digest([compiled, new URL(import.meta.url), "package-lock.json"])}.stamp`);
  if (!existsSync(stamp)) {
    rmSync(folder, { recursive: true, force: true });
    bind(compiled, folder);
    const module = join(folder, "localbayes_bg.wasm");
    writeFileSync(`${module}.gz`, dev ? gzipSync(readFileSync(module), { level: 1 }) : await shrink(module));
    writeFileSync(stamp, "");
  }
  rmSync("build/wasm", { recursive: true, force: true });
  cpSync(folder, "build/wasm", { recursive: true });
}

/** Panic messages hold source paths. Unlike RUSTFLAGS, this adds to the flags in .cargo/config.toml. */
function withoutLocalPaths() {
  const folders = [homedir(), process.env.CARGO_HOME].filter(Boolean);
  const flags = folders.map((folder) => `--remap-path-prefix=${folder}=`);
  return `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`;
}

function digest(files) {
  const hash = createHash("sha256");
  for (const file of files) hash.update(readFileSync(file));
  return hash.digest("hex");
}

function bind(compiled, folder) {
  // With a default module path, bundlers would look for a .wasm file that the package does not ship.
  run("wasm-bindgen", [compiled, "--target", "web", "--omit-default-module-path", "--out-dir", folder]);

  // The classes declare Symbol.dispose, which a user's tsconfig need not know.
  const types = join(folder, "localbayes.d.ts");
  writeFileSync(types, `/// <reference lib="esnext.disposable" />\n${readFileSync(types, "utf8")}`);
}

async function shrink(module) {
  runPackage("binaryen/bin/wasm-opt", [module, "-Oz", "--strip-debug", "--strip-producers", "-o", module]);
  const { gzipAsync } = await import("@gfx/zopfli");
  return gzipAsync(readFileSync(module), { numiterations: 15 });
}
