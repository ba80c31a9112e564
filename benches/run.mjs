// npm run bench [-- section ... --against folder]
//
// Every other .mjs file here is a section, and exports `run(options)`.

import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { init } from "localbayes";

const sections = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".mjs") && file !== "run.mjs")
  .map((file) => file.replace(".mjs", ""));
const { positionals: asked, values: options } = parseArgs({
  allowPositionals: true,
  options: { against: { type: "string" } },
});
const unknown = asked.find((name) => !sections.includes(name));
if (unknown) {
  console.error(`There is no section "${unknown}". Choose from: ${sections.join(", ")}.`);
  process.exit(1);
}

await init();
console.log(`${cpus()[0].model.trim()}, ${cpus().length} cores, Node ${process.versions.node}`);
for (const name of asked.length > 0 ? asked : sections) {
  await (await import(`./${name}.mjs`)).run(options);
}
