// The crate as a stranger gets it: examples/svg.rs is the whole of a program outside the checkout.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { startSite } from "../browser/browser.mjs";
import { folderWith, runIn } from "../hosts/programs.mjs";
import { freshRepository, SHARED_TARGET } from "./repository.mjs";

const site = await startSite();
after(site.close);

const repository = freshRepository();

const DEPENDENCIES = {
  "cargo package"() {
    runIn(repository, ["cargo", "package", "--no-verify"], SHARED_TARGET);
    const [, version] = readFileSync("Cargo.toml", "utf8").match(/^version = "(.+)"/m);
    const [name, folder] = [`localbayes-${version}`, folderWith()];
    runIn(folder, ["tar", "xzf", join(SHARED_TARGET.CARGO_TARGET_DIR, "package", `${name}.crate`)]);
    return `{ path = ${JSON.stringify(join(folder, name))} }`;
  },
  "a git dependency": () => `{ git = "${pathToFileURL(repository)}" }`,
};

for (const [name, dependency] of Object.entries(DEPENDENCIES)) {
  test(`from ${name}, it fits a model and writes an SVG`, async (t) => {
    const program = folderWith({
      "Cargo.toml": `package = { name = "stranger", edition = "2024" }
        dependencies = { localbayes = ${dependency()} }
        profile.dev = { opt-level = 1, debug = false }`,
      "src/main.rs": readFileSync("examples/svg.rs"),
    });
    const body = runIn(program, ["cargo", "run", "--quiet"], SHARED_TARGET);

    site.routes["/fit.svg"] = { body, headers: { "content-type": "image/svg+xml" } };
    const page = await site.open(t, "/fit.svg");
    assert.equal(await page.locator("parsererror").count(), 0);
    assert.deepEqual(await page.locator("svg").boundingBox(), { x: 0, y: 0, width: 720, height: 450 });
    assert.equal(await page.getByText("Posterior mean").count(), 1);
    const centres = await page
      .locator("circle")
      .evaluateAll((circles) => circles.map((circle) => circle.getAttribute("cx")));
    assert.equal(new Set(centres).size, 8, "each point is drawn");
    const longest = await page
      .locator("polyline")
      .evaluateAll((lines) => Math.max(...lines.map((line) => line.points.length)));
    assert.ok(longest > 50, "a curve is drawn");
  });
}
