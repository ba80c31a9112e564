// One edit and both bands, beside other smoothers on the same data.

import { fit } from "localbayes";
import { SHAPES, SIZES, sample } from "./support/data.mjs";
import { timeD3Loess, timeLocfit, timeLocpoly } from "./support/peers.mjs";
import { printTable, ratio, sizeLabel } from "./support/table.mjs";
import { timeFrame } from "./support/timing.mjs";

const SPAN = 0.1;
const WIDE_SPAN = 0.7;
/** The Gaussian kernel's width, as a share of the range of x. */
const WIDTH = 0.02;

export function run() {
  const tables = { locfit: [], locpoly: [] };
  for (const shape of Object.keys(SHAPES)) {
    for (const size of shape === "uniform" ? SIZES : [1e4, 1e6]) compare(shape, size, tables);
  }
  printTable(
    "One edit, then both bands at 512 points: tricube kernel (ms).",
    ["Data", "N", "Span", "localbayes", "locfit", "d3 loess", "Against locfit"],
    tables.locfit,
  );
  printTable(
    "The same with a Gaussian kernel 2% of the range wide (ms).",
    ["Data", "N", "localbayes", "locpoly", "Against locpoly"],
    tables.locpoly,
  );
}

function compare(shape, size, tables) {
  const data = sample(shape, size);
  const { x, y, range } = data;
  const model = fit({ x, y, kernel: { span: SPAN } });
  for (const span of shape === "uniform" ? [SPAN, WIDE_SPAN] : [SPAN]) {
    model.update({ kernel: { kind: "tricube", span } });
    const [ours, locfit] = [timeFrame(model, data), timeLocfit(data, span)];
    tables.locfit.push([
      shape,
      sizeLabel(size),
      span,
      ours,
      locfit,
      timeD3Loess(data, span),
      ratio(locfit / ours),
    ]);
  }

  model.update({ kernel: { kind: "gaussian", width: WIDTH * range } });
  if (shape === "uniform" || size === 1e6) {
    const [ours, locpoly] = [timeFrame(model, data), timeLocpoly(data, WIDTH * range)];
    tables.locpoly.push([shape, sizeLabel(size), ours, locpoly, ratio(locpoly / ours)]);
  }
  model.free();
}
