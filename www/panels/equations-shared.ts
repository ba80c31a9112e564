// What both notations show.

import { html, mathml, nothing, type TemplateResult } from "lit";
import type { WorkedInterval, Working } from "#wasm";
import type { Session } from "../controls/session.ts";
import { DIGITS, line, math, remark, step } from "./equations-notation.ts";
import { isLocal } from "./facts.ts";
import { matrix, number, vector } from "./math.ts";

/** A matrix with more rows than this shows only its corner. */
const MOST_WRITTEN = 4;

const shown = (size: number): number => (size > MOST_WRITTEN ? 2 : size);

export const grid = (rows: (number | null)[][]): TemplateResult => matrix(rows, shown(rows.length), DIGITS);
export const column = (values: number[]): TemplateResult => vector(values, shown(values.length), DIGITS);

/** How the points become rows of features, and those rows if they are few. */
export function dataStep(
  session: Session,
  { rows, widths, kernelFormula, sums }: Working,
  isBagnell: boolean,
): TemplateResult {
  const { t, status } = session;
  const scales = [status.options.xScale ?? []].flat();
  const scaling = scales.map(({ center, halfRange }, i) => {
    // The centre may be a timestamp, which four digits would not pin down.
    const [from, unit] = [center, halfRange].map((value) => number(value, 7));
    return scales.length > 1
      ? math`t_${i + 1} = {x_${i + 1} − ${from}}/${unit}`
      : math`t = {x − ${from}}/${unit}`;
  });
  const features = mathml`<mtext>${featureNames(session)}</mtext>`;
  const [z, w, y] = [rows.map((row) => row[0]), rows.map((row) => row[1]), rows.map((row) => row[2])];
  const listed = (): unknown[] => {
    const design = matrix(z, Math.max(MOST_WRITTEN, rows.length), DIGITS);
    const [weights, outputs] = [w, y].map((values) => vector(values, rows.length, DIGITS));
    return [
      isBagnell ? math`"rows\u00a0" 𝐱_i^T = ${design}` : math`Z = ${design}`,
      math`w = ${weights}`,
      math`y = ${outputs}`,
    ];
  };
  return step(
    "data",
    t("equations.data"),
    line("", ...scaling, isBagnell ? math`𝐱 = (${features})` : math`z = (${features})`),
    rows.length ? line("", ...listed()) : remark(t(status.count ? "equations.many" : "equations.none")),
    isBagnell || !rows.length ? nothing : line("", math`W = "Diag"(w)`),
    widths && kernelFormula ? [kernelLine(kernelFormula, widths), remark(t("equations.weights"))] : nothing,
    line("", isBagnell ? math`∑ w_i 𝐱_i 𝐱_i^T` : math`Z^T W Z`, math`= ${grid(sums.gram)}`),
    line("", isBagnell ? math`∑ w_i y_i 𝐱_i` : math`Z^T W y`, math`= ${column(sums.moment)}`),
    remark(status.coefficients.length > MOST_WRITTEN && t("equations.corner")),
    remark(status.options.noise === "outlier-tolerant" && t("equations.discounts")),
  );
}

function kernelLine(formula: string, widths: number[]): TemplateResult {
  const width = widths.length > 1 ? column(widths) : widths[0];
  return line("", math([`k = ${formula}`]), math`u = {"Dist"(x, q)}/h`, math`h = ${width}`);
}

function featureNames({ status: { features } }: Session): string {
  return (features.length > MOST_WRITTEN ? [...features.slice(0, 3), "…", features.at(-1)] : features).join(
    ", ",
  );
}

/** Says so if the prior applies in the window's frame, where P depends on the query. */
export function frameRemark(session: Session): string | false {
  const { kind, frame, intercept, degree } = session.status.options.basis ?? {};
  const isFramed = isLocal(session) && kind === "polynomial" && frame === "window" && intercept && degree;
  return Boolean(isFramed) && session.t("equations.frame");
}

export function interval(
  name: string,
  mean: number,
  { level, multiplier, variance, halfWidth }: WorkedInterval,
): TemplateResult {
  const root = mathml`<msqrt>${number(variance, DIGITS)}</msqrt>`;
  return line(
    "",
    html`<small>${Number((100 * level).toPrecision(6))}% ${name}</small>`,
    math`${mean} ± ${multiplier} ${root}`,
    math`= ${mean} ± ${halfWidth}`,
  );
}
