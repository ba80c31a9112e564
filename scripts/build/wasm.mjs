// Rust → build/wasm/: wasm-bindgen's glue and types (`#wasm`), and the compressed module (`#wasm-gzipped`).

import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import zopfli from "@gfx/zopfli";
import { setUpWasmBindgen, WASM_TARGET } from "../setup/rust.mjs";
import { outputOf, run, runPackage } from "../shell.mjs";

/**
 * Short functions beside others of like name gzip best. Low memory is the far end of Rust's stack, and saying that it
 * is unused lets constant offsets fold into loads and stores.
 */
const WASM_OPT_FLAGS = [
  "-Os",
  "--one-caller-inline-max-function-size=0",
  "--low-memory-unused",
  "--reorder-functions-by-name",
];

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
  const inputs = [compiled, "scripts/build/wasm.mjs", "package-lock.json"];
  const stamp = join(folder, `${digest(inputs)}.stamp`);
  if (!existsSync(stamp)) {
    rmSync(folder, { recursive: true, force: true });
    await finish(compiled, folder, { dev });
    writeFileSync(stamp, "");
  }
  rmSync("build/wasm", { recursive: true, force: true });
  cpSync(folder, "build/wasm", { recursive: true });
}

/** Keeps the user's folders out of the module. Unlike RUSTFLAGS, this adds to the flags in .cargo/config.toml. */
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

async function finish(compiled, folder, { dev }) {
  // With a default module path, bundlers would look for a .wasm file that the package does not ship.
  run("wasm-bindgen", [compiled, "--target", "web", "--omit-default-module-path", "--out-dir", folder]);
  const [module, types] = ["_bg.wasm", ".d.ts"].map((end) => join(folder, `localbayes${end}`));

  // The classes declare Symbol.dispose, which a user's tsconfig need not know.
  writeFileSync(types, `/// <reference lib="esnext.disposable" />\n${readFileSync(types, "utf8")}`);

  if (!dev) runPackage("binaryen/bin/wasm-opt", [...WASM_OPT_FLAGS, module, "--output", module]);
  // Zopfli writes ordinary gzip, but takes a few seconds to find a twentieth less of it.
  const bytes = readFileSync(module);
  writeFileSync(`${module}.gz`, dev ? gzipSync(bytes) : await zopfli.gzipAsync(bytes, { numiterations: 2 }));
}
