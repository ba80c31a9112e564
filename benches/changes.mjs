// Each kind of change, for local and global models.

import { fit } from "localbayes";
import { SIZES, sample, uniforms } from "./support/data.mjs";
import { printTable, sizeLabel } from "./support/table.mjs";
import { randomMove, timeFrame } from "./support/timing.mjs";

const LOCAL = { kernel: { width: 0.2 } };
const global = (basis) => ({ kernel: { kind: "none" }, basis });

const addPoint =
  (model, { x, y }) =>
  (run) =>
    model.addPoint(x[run % x.length], y[run % x.length]);
const changeWidth = (model) => (run) => model.update({ kernel: { width: 0.2 + 1e-4 * run } });
const changePrior = (model) => (run) => model.update({ prior: { n0: 4 + run } });

function removeAndAdd(model, { x, y }) {
  const uniform = uniforms();
  return () => {
    const i = Math.floor(uniform() * x.length);
    model.removePoint(i);
    model.addPoint(x[i], y[i]);
  };
}

const CASES = [
  ["Local line", "move a point", LOCAL, randomMove],
  ["Local line", "add a point", LOCAL, addPoint],
  ["Local line", "remove one, add one", LOCAL, removeAndAdd],
  ["Local line", "width", LOCAL, changeWidth],
  ["Local line", "prior", LOCAL, changePrior],
  ["Local line, point weights", "move a point", { ...LOCAL, isWeighted: true }, randomMove],
  ["Global line", "move a point", global({ degree: 1 }), randomMove],
  ["Global, degree 12", "move a point", global({ degree: 12 }), randomMove],
  ["Global, degree 12", "prior", global({ degree: 12 }), changePrior],
  ["Global, 24 bumps", "move a point", global({ kind: "gaussian", size: 24 }), randomMove],
];

export function run() {
  const samples = SIZES.map((size) => sample("uniform", size));
  printTable(
    "One change, then both bands at 512 points (ms).",
    ["Model", "Change", ...SIZES.map(sizeLabel)],
    CASES.map(([name, change, { isWeighted, ...options }, makeChange]) => {
      const times = samples.map((data) => {
        const weights = isWeighted ? data.x.map(uniforms()) : undefined;
        const model = fit({ x: data.x, y: data.y, weights, ...options });
        const time = timeFrame(model, data, makeChange(model, data));
        model.free();
        return time;
      });
      return [name, change, ...times];
    }),
  );
}
