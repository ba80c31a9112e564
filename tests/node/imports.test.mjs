import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { globSync } from "tinyglobby";
import { rustImports } from "./rust-imports.mjs";

const LAYERS = [
  ["data", "model", "text"],
  ["scene"],
  ["analysis"],
  ["plot"],
  ["export"],
  ["editor"],
  ["web"],
];
const depth = (layers, module) => layers.findIndex((layer) => layer.includes(module));

test("Rust modules import only from the layers below them", () => {
  for (const file of globSync("src/*/**/*.rs")) {
    const own = file.split("/")[1];
    assert.notEqual(depth(LAYERS, own), -1, file);
    for (const [, used] of readFileSync(file, "utf8").matchAll(/\bcrate::(\w+|\{)/g)) {
      assert.ok(
        used === own || (depth(LAYERS, used) >= 0 && depth(LAYERS, used) < depth(LAYERS, own)),
        `${file} imports ${used}`,
      );
    }
  }
});

const FOLDERS = [["api"], ["controls"], ["files", "panels", "share"], ["lessons"], ["element"], ["pages"]];

/** For each TypeScript file, the files that it imports, even if only for their types. */
const scriptImports = new Map(
  globSync("www/**/*.ts").map((file) => {
    const paths = readFileSync(file, "utf8").match(/(?<=(from |import |import\()")\.[^"]*\.ts(?=")/g) ?? [];
    return [file, paths.map((path) => posix.join(posix.dirname(file), path))];
  }),
);

/** The groups of files in which each imports all the others, directly or not. */
function circles(imports) {
  const reach = new Map();
  for (const [file, direct] of imports) {
    const reached = new Set(direct);
    for (const next of reached) for (const used of imports.get(next)) reached.add(used);
    reach.set(file, reached);
  }
  const circleOf = (file) => [...reach.get(file)].filter((other) => reach.get(other).has(file)).sort();
  const groups = [...imports.keys()].map(circleOf).filter((circle) => circle.length > 1);
  return [...new Map(groups.map((circle) => [circle[0], circle])).values()];
}

test("the search for circles finds one, and leaves out what only leads to it", () => {
  const imports = new Map(Object.entries({ a: ["b"], b: ["c"], c: ["d", "b"], d: [] }));
  assert.deepEqual(circles(imports), [["b", "c"]]);
});

test("TypeScript files have no import circle", () => {
  assert.ok(scriptImports.get("www/controls/widgets.ts").includes("www/controls/session.ts"));
  assert.deepEqual(circles(scriptImports), []);
});

test("TypeScript folders import only from the layers below them", () => {
  const folderOf = (file) => file.split("/")[1];
  const isInFolder = (file) => file.split("/").length > 2;
  for (const file of [...scriptImports.keys()].filter(isInFolder)) {
    const own = depth(FOLDERS, folderOf(file));
    assert.notEqual(own, -1, file);
    for (const used of scriptImports.get(file).filter(isInFolder)) {
      const isAllowed = folderOf(used) === folderOf(file) || depth(FOLDERS, folderOf(used)) < own;
      assert.ok(isAllowed, `${file} imports ${used}`);
    }
  }
});

test("no import circle among Rust files holds more than four", () => {
  const imports = rustImports();
  assert.ok(imports.get("src/editor/fields.rs").includes("src/scene/parameter.rs"));
  assert.deepEqual(
    circles(imports).filter((circle) => circle.length > 4),
    [],
  );
});
