import { readFileSync } from "node:fs";
import { workerData as isWeighted, parentPort } from "node:worker_threads";
import { initSync, ModelHandle } from "#wasm";
import { sample, uniforms } from "./data.mjs";
import { randomMove } from "./timing.mjs";

// The package keeps its memory to itself, so this goes to the bindings beneath it.
const { memory } = initSync({
  module: readFileSync(new URL("../../build/wasm/localbayes_bg.wasm", import.meta.url)),
});
const data = sample("uniform", 1e6);
const model = new ModelHandle(1, data.x, data.y, isWeighted ? data.x.map(uniforms()) : undefined, "{}");
const move = randomMove({ movePoint: (i, x, y) => model.move_point(i, [x], y) }, data);

function bytesAfter(repeats, action) {
  for (let i = 0; i < repeats; i++) action(i);
  return memory.buffer.byteLength / data.x.length;
}

parentPort.postMessage([
  bytesAfter(1, () => model.predict(false, data.queries, 0.95)),
  bytesAfter(100_000, move),
  bytesAfter(1000, (i) => model.add_point([data.x[i]], data.y[i])),
  bytesAfter(1, () => model.update(JSON.stringify({ kernel: { kind: "tricube" } }))),
]);
