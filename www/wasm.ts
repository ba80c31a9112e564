import instantiate, { reportPanics } from "#wasm";
import gzipped from "#wasm-gzipped";

let started: Promise<void> | undefined;

/** Starts the WebAssembly module. Await it before any other call; every caller shares one instance. */
export function init(): Promise<void> {
  started ??= start();
  return started;
}

// The module travels inside the script: file:// pages and strict content security policies cannot fetch it.
async function start(): Promise<void> {
  const module = new Response(gzipped).body?.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  await instantiate({ module_or_path: new Response(module, { headers }) });
  reportPanics();
}
