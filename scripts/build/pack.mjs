// Compresses a module with scripts/build/packer, through the same few lines that the browser unpacks it with.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";

export async function pack(folder, module) {
  const { code } = await esbuild.transform(readFileSync("www/packer.ts"), { loader: "ts" });
  const { runPacker } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  return new Uint8Array(await runPacker(readFileSync(join(folder, "packer.wasm")), "pack", module));
}
