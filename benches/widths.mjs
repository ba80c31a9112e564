// How the time of a frame grows from 1e4 to 1e6 points, from the narrowest kernel to the widest.

import { fit } from "localbayes";
import { SHAPES, sample, uniforms } from "./support/data.mjs";
import { printTable } from "./support/table.mjs";
import { randomMove, timeFrame } from "./support/timing.mjs";

/** As shares of the range of x. The narrow ones straddle the size of a leaf of the tree, where 1e6 does worst. */
const WIDTHS = [1e-6, 1e-5, 1.5e-5, 2e-5, 3e-5, 1e-4, 1e-3, 0.02, 0.1, 5];
const SPANS = [0.01, 0.5];
/** The two sizes take turns this often, and each keeps its best median: other work on the machine only adds time. */
const TURNS = 5;

export function run() {
  const rows = [
    ...Object.keys(SHAPES).map((shape) => ({ shape })),
    ...["tricube", "epanechnikov", "uniform"].map((kind) => ({ kind })),
    ...[0, 2, 3].map((degree) => ({ degree })),
    ...[1, 3].map((degree) => ({ degree, isWeighted: true })),
  ];
  printTable(
    "One edit, then both bands at 512 points, at N = 1e6 (ms), by width as a share of the range.",
    ["Data", "Kernel", "Degree", ...WIDTHS, ...SPANS.map((span) => `span ${span}`), "Worst against 1e4"],
    rows.map(row),
  );
}

function row({ shape = "uniform", kind = "gaussian", degree = 1, isWeighted }) {
  const timers = [1e4, 1e6].map((size) => timer(sample(shape, size), kind, degree, isWeighted));
  const turns = Array.from({ length: TURNS }, () => timers.map(({ timesByWidth }) => timesByWidth()));
  const [small, large] = timers.map((_, size) =>
    turns[0][size].map((_, width) => Math.min(...turns.map((turn) => turn[size][width]))),
  );
  for (const { model } of timers) model.free();
  const worst = Math.max(...large.map((time, i) => time / small[i]));
  return [isWeighted ? `${shape}, weighted` : shape, kind, degree, ...large, worst];
}

function timer(data, kind, degree, isWeighted) {
  const uniform = uniforms(3);
  const weights = isWeighted ? data.x.map(() => 0.5 + uniform()) : undefined;
  const model = fit({ x: data.x, y: data.y, weights, basis: { degree }, kernel: { width: 1 } });
  const reaches = [
    ...WIDTHS.map((share) => ({ width: share * data.range })),
    ...SPANS.map((span) => ({ span })),
  ];
  const move = randomMove(model, data);
  const timeWith = (reach) => {
    model.update({ kernel: { kind, ...reach } });
    return timeFrame(model, data, move, { duration: 25 });
  };
  return { model, timesByWidth: () => reaches.map(timeWith) };
}
