import instantiate from "#wasm";
import packed from "#wasm-packed";
import gzippedUnpacker from "#wasm-unpacker";
import { runPacker } from "./packer.ts";

let started: Promise<void> | undefined;

/** Starts the WebAssembly module. Await it before any other call; every caller shares one instance. */
export function init(): Promise<void> {
  started ??= start();
  return started;
}

// The module travels inside the script: file:// pages and strict content security policies cannot fetch it.
async function start(): Promise<void> {
  const stream = new Blob([gzippedUnpacker]).stream().pipeThrough(new DecompressionStream("gzip"));
  const unpacker = await new Response(stream).arrayBuffer();
  await instantiate({ module_or_path: await runPacker(unpacker, "unpack", packed) });
}
