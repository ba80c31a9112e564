// Rust → build/wasm/: wasm-bindgen's glue and types (`#wasm`), the packed module (`#wasm-packed`), and the program
// that unpacks it (`#wasm-unpacker`).

import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { globSync } from "tinyglobby";
import { setUpWasmBindgen, WASM_TARGET } from "../setup/rust.mjs";
import { outputOf, run } from "../shell.mjs";
import { pack } from "./pack.mjs";

export async function buildWasm({ dev }) {
  setUpWasmBindgen();
  const profile = dev ? "debug" : "release";
  const release = ["--release", "--config", withoutLocalPaths()];
  run("cargo", ["build", "--package", "packer", "--target", WASM_TARGET, ...release]);
  run("cargo", [
    ...["rustc", "--lib", "--crate-type", "cdylib", "--features", "web", "--target", WASM_TARGET],
    ...(dev ? [] : release),
  ]);
  const { target_directory } = JSON.parse(outputOf("cargo", ["metadata", "--no-deps", "--format-version=1"]));
  const compiled = [`${profile}/localbayes.wasm`, "release/packer.wasm"].map((file) =>
    join(target_directory, WASM_TARGET, file),
  );

  // Each profile keeps its own results, so that a quick build does not cost the next release its slow steps.
  const folder = join("build", profile);
  const inputs = [...compiled, ...globSync("scripts/build/*.mjs").sort(), "package-lock.json"];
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

async function finish([compiled, packer], folder, { dev }) {
  // With a default module path, bundlers would look for a .wasm file that the package does not ship.
  run("wasm-bindgen", [compiled, "--target", "web", "--omit-default-module-path", "--out-dir", folder]);
  const [module, glue, types] = ["_bg.wasm", ".js", ".d.ts"].map((end) => join(folder, `localbayes${end}`));

  // The classes declare Symbol.dispose, which a user's tsconfig need not know.
  writeFileSync(types, `/// <reference lib="esnext.disposable" />\n${readFileSync(types, "utf8")}`);

  let unpackerBytes = readFileSync(packer);
  if (!dev) {
    const { optimise, keepExports, shortenNames, droppable } = await import("./shrink.mjs");
    unpackerBytes = optimise(keepExports(unpackerBytes, new Set(["memory", "unpack"])));
    writeFileSync(module, optimise(readFileSync(module)));
    writeFileSync(glue, droppable(shortenNames(module, readFileSync(glue, "utf8"))));
  }
  cpSync(packer, join(folder, "packer.wasm"));
  writeFileSync(join(folder, "unpacker.wasm.gz"), gzipSync(unpackerBytes, { level: 9 }));
  writeFileSync(`${module}.packed`, await pack(folder, readFileSync(module)));
}
