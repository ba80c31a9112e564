// npm run build [-- --dev]

import { parseArgs } from "node:util";
import { buildDist } from "./build/dist.mjs";

await buildDist(parseArgs({ options: { dev: { type: "boolean" } } }).values);
