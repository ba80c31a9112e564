// How a lesson file is read, and how a faulty one is refused.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, readLesson, readScene } from "localbayes";

await init();

const scene = { data: { x: [1, 2, 3], y: [2, 3, 5] }, model: { kernel: { kind: "tricube", span: 1 } } };
const read = (...steps) =>
  readLesson({ title: "T", steps: steps.map((step) => ({ text: "Words", ...step })) }).steps;
const question = { text: "Which?", choices: ["A", "B"], answer: 2, explanation: "Because" };

test("a change merges into the scene before it, answer included", () => {
  const [first, second, third] = read(
    { scene, question: { ...question, change: { data: { y: [0, 0, 1] } } } },
    { change: { model: { kernel: { span: 0.9 } } } },
    { change: { model: { kernel: null } } },
  );
  assert.deepEqual(first.scene.data, scene.data);
  assert.deepEqual(second.scene.data, { x: [1, 2, 3], y: [0, 0, 1] });
  assert.deepEqual(second.scene.model.kernel, { kind: "tricube", span: 0.9, widen: false });
  assert.equal(readScene(third.scene).model.kernel.kind, "gaussian");
});

test("an object that names its kind replaces the old one", () => {
  const [, step] = read({ scene }, { change: { model: { kernel: { kind: "none" } } } });
  assert.deepEqual(step.scene.model.kernel, { kind: "none" });
});

test("show lasts until the next scene, and keeps the open view", () => {
  const [, shown, afresh] = read(
    { scene, show: ["width", "data"] },
    { change: { view: { panel: "noise" } } },
    { scene },
  );
  const { hidden, locked, hiddenPanels } = shown.scene.display.controls;
  assert.deepEqual(
    ["width", "basis", "share"].map((control) => hidden.includes(control)),
    [false, true, false],
  );
  assert.deepEqual(locked, ["points", "zoom"]);
  assert.deepEqual(
    ["noise", "data", "choose"].map((view) => hiddenPanels.includes(view)),
    [false, false, true],
  );
  assert.deepEqual(readScene(afresh.scene).display.controls.hidden, []);
});

for (const [steps, message] of [
  [[], /^steps: must be an array of 1 to 50/],
  [[{}], /^Step 1: scene: the first step needs one/],
  [[{ scene }, { text: 7 }], /^Step 2: text: must be some text, not 7/],
  [[{ scene }, { hint: "" }], /^Step 2: hint: unknown option/],
  [[{ scene, show: ["slider"] }], /^Step 1: show: must be from points, .*not "slider"/],
  [[{ scene: "https://example.edu/#scene=eNq" }], /^Step 1: link.* cut short/],
  [[{ scene }, { change: { model: { kernel: { span: -1 } } } }], /^Step 2: .*span.*-1/],
  [[{ scene, question: { ...question, answer: 0 } }], /^Step 1: question: answer: .*from 1 to 2, not 0/],
  [[{ scene, question: { ...question, change: { data: { y: [1] } } } }], /^Step 1: question: .*\by\b/],
]) {
  test(`refuses with ${message}`, () => assert.throws(() => read(...steps), { message }));
}

test("refuses text that is not JSON, or is too large", () => {
  assert.throws(() => readLesson('{ "title": "T", }'), /not valid JSON/);
  assert.throws(() => readLesson(" ".repeat(2_000_001)), /limit of 2 MB/);
});
