// How the time of a frame grows from 1e4 to 1e6 points, from the narrowest kernel to the widest.

import { fit } from "localbayes";
import { SHAPES, sample } from "./support/data.mjs";
import { printTable, verdict } from "./support/table.mjs";
import { timeFrame } from "./support/timing.mjs";

/** As shares of the range of x. */
const WIDTHS = [2e-5, 1e-4, 1e-3, 0.005, 0.02, 0.1, 0.5, 5];
const SPANS = [0.01, 0.5];

export function run() {
  const kernels = ["tricube", "epanechnikov", "uniform"].map((kind) => ["uniform", kind, 1]);
  const degrees = [0, 2, 3].map((degree) => ["uniform", "gaussian", degree]);
  const shapes = Object.keys(SHAPES).map((shape) => [shape, "gaussian", 1]);
  printTable(
    "One edit, then both bands at 512 points, at N = 1e6 (ms), by width as a share of the range. Target: at most 3× the time at 1e4.",
    ["Data", "Kernel", "Degree", ...WIDTHS, ...SPANS.map((span) => `span ${span}`), "Worst against 1e4"],
    [...shapes, ...kernels, ...degrees].map((setting) => {
      const [small, large] = [1e4, 1e6].map((size) => timesByWidth(size, ...setting));
      const worst = Math.max(...large.map((time, i) => time / small[i]));
      return [...setting, ...large, verdict(worst, { atMost: 3 })];
    }),
  );
}

function timesByWidth(size, shape, kind, degree) {
  const data = sample(shape, size);
  const model = fit({ x: data.x, y: data.y, basis: { degree }, kernel: { width: 1 } });
  const reaches = [
    ...WIDTHS.map((share) => ({ width: share * data.range })),
    ...SPANS.map((span) => ({ span })),
  ];
  const times = reaches.map((reach) => {
    model.update({ kernel: { kind, ...reach } });
    return timeFrame(model, data);
  });
  model.free();
  return times;
}
