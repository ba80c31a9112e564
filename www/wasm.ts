import instantiate from "#wasm";
import compressed from "#wasm-gzip";

let started: Promise<void> | undefined;

/** Starts the WebAssembly module. Await it before any other call; every caller shares one instance. */
export function init(): Promise<void> {
  started ??= start();
  return started;
}

// The module travels inside the script: file:// pages and strict content security policies cannot fetch it.
async function start(): Promise<void> {
  const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("gzip"));
  await instantiate({ module_or_path: await new Response(stream).arrayBuffer() });
}
