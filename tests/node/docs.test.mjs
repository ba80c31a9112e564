// The manual: its examples run, and its links lead somewhere. Rust's examples run as doctests.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];

// Inside the package, so that "localbayes" resolves to it.
const SCRATCH = "build/examples";
mkdirSync(SCRATCH, { recursive: true });

for (const page of PAGES) {
  const text = readFileSync(page, "utf8");
  const examples = [...text.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  for (const [index, code] of examples.filter((code) => code.includes('from "localbayes"')).entries()) {
    test(`${page}: example ${index + 1} prints proper numbers`, async () => {
      const { stdout } = await promisify(execFile)(
        process.execPath,
        ["--input-type=module", "--eval", code],
        { cwd: SCRATCH },
      );
      assert.match(stdout, /\d|true|false/);
      assert.doesNotMatch(stdout, /NaN|undefined/);
    });
  }

  test(`${page}: its links lead to files`, () => {
    const targets = [...text.matchAll(/\]\((?!https?:)([^)#]+)[^)]*\)/g)].map(([, target]) => target);
    assert.deepEqual(
      targets.filter((target) => !existsSync(join(dirname(page), target))),
      [],
    );
  });
}
