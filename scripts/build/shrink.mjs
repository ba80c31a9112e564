// What a release does to a compiled module, with Binaryen. See "Size" in docs/performance.md.

import binaryen from "binaryen";
import { outputOf } from "../shell.mjs";

/** The standard library's ways to start a panic. None of them returns. */
const PANIC =
  /^(core|alloc)(\[\w+\])?::[\w:]*(panicking::|::panic_|_fail(ed)?\b|handle_(alloc_)?error|capacity_overflow)/;

binaryen.setGenerateStackIR(true);
binaryen.setOptimizeStackIR(true);

export function optimise(bytes) {
  return edit(withoutPanicLocations(bytes), (module) => {
    // Nothing prints a panic's message, so a panic may as well trap at once.
    for (let i = 0; i < module.getNumFunctions(); i++) {
      const each = module.getFunctionByIndex(i);
      if (PANIC.test(binaryen.Function.getName(each))) binaryen.Function.setBody(each, module.unreachable());
    }
    binaryen.setOptimizeLevel(2);
    binaryen.setShrinkLevel(2);
    binaryen.setLowMemoryUnused(true);
    // Larger functions and merged functions are shorter, but pack worse.
    binaryen.setOneCallerInlineMaxSize(0);
    binaryen.addPassToSkip("merge-similar-functions");
    module.optimize();
    module.optimize();
    // Functions with like names have like code, which compresses best side by side.
    module.runPasses(["reorder-functions-by-name", "strip-producers"]);
  });
}

/** Gives the imports and exports in the file `module` a letter or two each, and returns the glue to match. */
export function shortenNames(module, glue) {
  const wasmOpt = [
    "node_modules/binaryen/bin/wasm-opt",
    module,
    "--minify-imports-and-exports-and-modules",
    "-o",
    module,
  ];
  const { imports, exports } = JSON.parse(outputOf(process.execPath, wasmOpt));
  const [importNames, exportNames] = [new Map(imports.map((entry) => entry.slice(1))), new Map(exports)];
  return glue
    .replace('"./localbayes_bg.js":', "a:")
    .replace(/\b__wb\w+(?=: function)/g, (name) => importNames.get(name) ?? name)
    .replace(/(?<=\bwasm\.)\w+/g, (name) => exportNames.get(name) ?? name);
}

/** Rewrites the two statements in wasm-bindgen's glue that stop a bundler from dropping an unused class. */
export function droppable(glue) {
  return glue
    .replace(/^}\nif \(Symbol\.dispose\) .*$/gm, "[Symbol.dispose]() { this.free(); }\n}")
    .replace(/\(typeof FinalizationRegistry === 'undefined'\)\n.*\n\s*:/g, "/* @__PURE__ */");
}

/** Drops all exports but those in `wanted`, and the code that only they reach. */
export function keepExports(bytes, wanted) {
  return edit(bytes, (module) => {
    const names = WebAssembly.Module.exports(new WebAssembly.Module(bytes)).map(({ name }) => name);
    for (const name of names) if (!wanted.has(name)) module.removeExport(name);
    module.runPasses(["remove-unused-module-elements"]);
  });
}

/** Zeroes each `core::panic::Location`: the address and length of a source file's name, a line and a column. */
function withoutPanicLocations(bytes) {
  const module = binaryen.readBinary(bytes);
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegmentByIndex(0));
  module.dispose();

  const [constants, words] = [Buffer.from(data), new Uint32Array(data, 0, data.byteLength >> 2)];
  const result = Buffer.from(bytes);
  const cleared = result.subarray(result.indexOf(constants));
  for (let i = 0; i + 3 < words.length; i++) {
    const start = words[i] - offset;
    const end = start + words[i + 1];
    if (start < 0 || end <= start || constants.toString("latin1", end - 3, end + 1) !== ".rs\0") continue;
    cleared.fill(0, 4 * i, 4 * (i + 4)).fill(0, start, end);
  }
  return result;
}

function edit(bytes, change) {
  const module = binaryen.readBinary(bytes);
  change(module);
  const result = module.emitBinary();
  module.dispose();
  return result;
}
