// Puts Rust's tools on this process's PATH, installing those that are missing.

import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fail, outputOf, run, succeeds } from "../shell.mjs";
import { CACHE } from "./cache.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

const CONDA_RUST_VERSION = "1.96.0";

/** A toolchain that has the wasm target: the user's own, else conda-forge's, else one completed by rustup. */
export function setUpRust() {
  if (hasWasmTarget()) return;

  const prefix = join(CACHE, `rust-${CONDA_RUST_VERSION}`);
  addToPath(join(prefix, process.platform === "win32" ? "Library/bin" : "bin"));
  if (hasWasmTarget()) return;

  // micromamba goes first because it works behind package mirrors, where rustup hangs.
  if (succeeds("micromamba", ["--version"])) {
    const packages = ["rust", `rust-std-${WASM_TARGET}`].map((name) => `${name}=${CONDA_RUST_VERSION}`);
    run("micromamba", ["create", "--yes", "--prefix", prefix, "--channel", "conda-forge", ...packages]);
  } else {
    rustup(["target", "add", WASM_TARGET], `Rust with the ${WASM_TARGET} target`);
  }
}

/** `cargo fmt` and `cargo clippy`. */
export function setUpRustLinters() {
  setUpRust();
  if (["fmt", "clippy"].every((command) => succeeds("cargo", [command, "--version"]))) return;
  rustup(["component", "add", "rustfmt", "clippy"], "rustfmt and clippy");
}

/** wasm-bindgen and its test runner, whose version must be exactly that of the crate. */
export function setUpWasmBindgen() {
  setUpRust();
  const [, version] = readFileSync("Cargo.lock", "utf8").match(/name = "wasm-bindgen"\s+version = "(.+)"/);
  const root = join(CACHE, `wasm-bindgen-${version}`);
  addToPath(join(root, "bin"));
  if (outputOf("wasm-bindgen", ["--version"])?.split(" ")[1] === version) return;

  // A debug build installs several times sooner and runs fast enough.
  run("cargo", ["install", "wasm-bindgen-cli", "--version", version, "--locked", "--debug", "--root", root]);
}

function hasWasmTarget() {
  const libraries = outputOf("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return libraries !== undefined && existsSync(libraries);
}

function rustup(args, need) {
  if (!succeeds("rustup", ["--version"])) {
    fail(`This needs ${need}. Install rustup from https://rustup.rs and run the command again.`);
  }
  run("rustup", args);
}

function addToPath(folder) {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}
