// The rest of the JavaScript API.

import { fit, fitScene, readTable } from "localbayes";
import { sample } from "./support/data.mjs";
import { printTable } from "./support/table.mjs";
import { time } from "./support/timing.mjs";

function jobs(size) {
  const { x, y, queries } = sample("heavy-tailed", size);
  const [local, global] = [{}, { kernel: { kind: "none" }, basis: { degree: 3 } }].map((rest) =>
    fit({ x, y, ...rest }),
  );
  const csv = `x,y\n${Array.from(x, (value, i) => `${value.toFixed(5)},${y[i].toFixed(5)}`).join("\n")}`;
  const scene = JSON.stringify({ version: 2, data: { x: [...x], y: [...y] }, model: local.options });
  const times = Object.entries({
    readTable: () => readTable(csv),
    fitScene: () => fitScene(scene).free(),
    posterior: () => local.posterior(1),
    marginals: () => local.marginals(1),
    "sampleCurves, 10 at 512 points": () => local.sampleCurves(queries),
    leaveOneOut: () => local.leaveOneOut(),
    "update to the automatic width": () => local.update({ kernel: { kind: "gaussian" } }),
    influence: () => local.influence(1),
    matrices: () => local.matrices(1),
    naturalParameters: () => local.naturalParameters(1),
    evidence: () => global.evidence(),
  }).map(([name, job]) => [name, time(job, { runs: 3 })]);
  for (const model of [local, global]) model.free();
  return times;
}

export function run() {
  const [small, large] = [1e3, 1e6].map(jobs);
  printTable(
    "Other calls, on heavy-tailed data (ms).",
    ["Call", "1e3", "1e6"],
    small.map((row, i) => [...row, large[i][1]]),
  );
}
