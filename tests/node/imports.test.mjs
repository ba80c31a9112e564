import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { build } from "esbuild";
import { globSync } from "tinyglobby";

const LAYERS = [
  ["data", "model", "text"],
  ["scene"],
  ["analysis"],
  ["plot"],
  ["export"],
  ["editor"],
  ["web"],
];
const depth = (module) => LAYERS.findIndex((layer) => layer.includes(module));

test("Rust modules import only from the layers below them", () => {
  for (const file of globSync("src/*/**/*.rs")) {
    const own = file.split("/")[1];
    assert.notEqual(depth(own), -1, file);
    for (const [, used] of readFileSync(file, "utf8").matchAll(/\bcrate::(\w+|\{)/g)) {
      assert.ok(used === own || (depth(used) >= 0 && depth(used) < depth(own)), `${file} imports ${used}`);
    }
  }
});

test("TypeScript modules have no import cycle", async () => {
  const { metafile } = await build({
    entryPoints: globSync("www/*.ts", { ignore: "**/*.d.ts" }),
    bundle: true,
    format: "esm",
    external: ["#*", "*.css"],
    packages: "external",
    metafile: true,
    write: false,
    outdir: "build/unused",
  });
  const cleared = new Set();
  const visit = (file, trail) => {
    assert.ok(!trail.includes(file), [...trail, file].join(" → "));
    if (cleared.has(file)) return;
    for (const { path } of metafile.inputs[file]?.imports ?? []) visit(path, [...trail, file]);
    cleared.add(file);
  };
  for (const file of Object.keys(metafile.inputs)) visit(file, []);
});
