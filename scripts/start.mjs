// npm start [-- --dev] [-- --port 8080]

import { parseArgs } from "node:util";
import sirv from "sirv";
import { buildDist } from "./build/dist.mjs";
import { serve } from "./serve.mjs";

const { dev, port } = parseArgs({
  options: { dev: { type: "boolean" }, port: { type: "string", default: "8080" } },
}).values;

await buildDist({ dev });
// sirv's `dev` reads the disk on each request, so that a reload shows a new build.
const { origin } = await serve(sirv("dist", { dev: true }), Number(port));
console.log(`\nlocalbayes is at ${origin}/ (Ctrl+C stops it)`);
