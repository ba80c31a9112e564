// A fit with nothing given, beside mgcv's, and then an edit under the settings that it chose.

import { fit } from "localbayes";
import { SHAPES, sample } from "./support/data.mjs";
import { timeMgcv } from "./support/peers.mjs";
import { printTable, ratio, sizeLabel } from "./support/table.mjs";
import { time, timeFrame } from "./support/timing.mjs";

export function run() {
  printTable(
    "An untuned fit and both bands at 512 points (ms). mgcv is `gam`, or at 1e6 `bam(discrete = TRUE)`.",
    ["Data", "N", "localbayes", "mgcv", "Against mgcv", "Then one edit"],
    Object.keys(SHAPES).flatMap((shape) => [1e3, 1e4, 1e6].map((size) => compare(shape, size))),
  );
}

function compare(shape, size) {
  const data = sample(shape, size);
  const { x, y, queries } = data;
  const firstFit = () => {
    const fresh = fit({ x, y });
    fresh.predict(queries);
    fresh.free();
  };
  const [ours, mgcv, model] = [time(firstFit, { runs: 3 }), timeMgcv(data), fit({ x, y })];
  const edit = timeFrame(model, data);
  model.free();
  return [shape, sizeLabel(size), ours, mgcv, ratio(mgcv / ours), edit];
}
