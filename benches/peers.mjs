// One edit and both bands, and the first fit, beside other smoothers on the same data.

import { fit } from "localbayes";
import { SHAPES, SIZES, sample } from "./support/data.mjs";
import { timeD3Loess, timeLocfit, timeLocpoly } from "./support/peers.mjs";
import { printTable, sizeLabel, verdict } from "./support/table.mjs";
import { time, timeFrame } from "./support/timing.mjs";

const SPAN = 0.1;
const WIDE_SPAN = 0.7;
/** The Gaussian kernel's width, as a share of the range of x. */
const WIDTH = 0.02;
const FASTER_THAN_LOCFIT = { 1000: 2, 10000: 10, 100000: 100, 1000000: 1000 };

export function run() {
  const tables = { locfit: [], locpoly: [], firstFit: [] };
  for (const shape of Object.keys(SHAPES)) {
    for (const size of shape === "uniform" ? SIZES : [1e4, 1e6]) compare(shape, size, tables);
  }
  printTable(
    "One edit, then both bands at 512 points: tricube kernel (ms). Targets: 2×, 10×, 100× and 1,000× locfit.",
    ["Data", "N", "Span", "localbayes", "locfit", "d3 loess", "Against locfit"],
    tables.locfit,
  );
  printTable(
    "The same with a Gaussian kernel 2% of the range wide (ms). Target: 4× locpoly at 1e6.",
    ["Data", "N", "localbayes", "locpoly", "Against locpoly"],
    tables.locpoly,
  );
  printTable(
    `First fit of 1e6 unsorted points with suggested prior and automatic width (ms). Target: 3× locfit at span ${SPAN}.`,
    ["Data", "localbayes", "locfit", "Against locfit"],
    tables.firstFit,
  );
}

function compare(shape, size, tables) {
  const data = sample(shape, size);
  const { x, y, range, queries } = data;
  const model = fit({ x, y, kernel: { span: SPAN } });
  const locfit = {};
  for (const span of shape === "uniform" ? [SPAN, WIDE_SPAN] : [SPAN]) {
    model.update({ kernel: { kind: "tricube", span } });
    const ours = timeFrame(model, data);
    locfit[span] = timeLocfit(data, span);
    const ratio = verdict(locfit[span] / ours, { atLeast: FASTER_THAN_LOCFIT[size] });
    tables.locfit.push([shape, sizeLabel(size), span, ours, locfit[span], timeD3Loess(data, span), ratio]);
  }

  model.update({ kernel: { kind: "gaussian", width: WIDTH * range } });
  if (shape === "uniform" || size === 1e6) {
    const [ours, locpoly] = [timeFrame(model, data), timeLocpoly(data, WIDTH * range)];
    const ratio = size === 1e6 ? verdict(locpoly / ours, { atLeast: 4 }) : Number.NaN;
    tables.locpoly.push([shape, sizeLabel(size), ours, locpoly, ratio]);
  }
  model.free();

  if (size === 1e6) {
    const firstFit = () => {
      const fresh = fit({ x, y });
      fresh.predict(queries);
      fresh.free();
    };
    const ours = time(firstFit, { runs: 3 });
    tables.firstFit.push([shape, ours, locfit[SPAN], verdict(locfit[SPAN] / ours, { atLeast: 3 })]);
  }
}
