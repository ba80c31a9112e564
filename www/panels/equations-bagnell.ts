// The working in the symbols, and with the equation numbers, of Drew Bagnell, "Bayesian Linear Regression".
// His P is Moore's over σ², and his Σ is Moore's V times σ².

import type { TemplateResult } from "lit";
import type { Working } from "#wasm";
import type { Session } from "../controls/session.ts";
import { isNoiseKnown } from "./equations-moore.ts";
import { line, math, remark, step } from "./equations-notation.ts";
import { column, dot, frameRemark, grid, interval, plus } from "./equations-shared.ts";

export function bagnell(session: Session, working: Working): unknown[] {
  const { t } = session;
  const { sums, prior, posterior } = working;
  const noise = prior.sigmaSq;
  const overNoise = (row: number[]): number[] => row.map((value) => value / noise);
  const covariance = (v: (number | null)[][]): TemplateResult =>
    grid(v.map((row) => row.map((value) => value && value * noise)));
  const precision = sums.priorPrecision.map(overNoise);
  const information = precision.map((row) => dot(row, prior.beta));
  const [finalInformation] = plus([information], [overNoise(sums.moment)]);
  return [
    step(
      "prior",
      t("density.prior"),
      line("1", math`θ ∼ N(μ, Σ)`, math`σ^2 = ${noise}`),
      line("", math`μ = ${column(prior.beta)}`, math`Σ = ${covariance(prior.v)}`),
      line("6", math`P = Σ^{−1}`, math`= ${grid(precision)}`),
      line("6", math`J = Σ^{−1} μ`, math`= ${column(information)}`),
      remark(!isNoiseKnown(working) && t("equations.unknown")),
      remark(frameRemark(session)),
    ),
    step(
      "posterior",
      t("equations.posterior"),
      line("8", math`J_"final" = J + {∑ w_i y_i 𝐱_i}/{σ^2}`, math`= ${column(finalInformation)}`),
      line(
        "8",
        math`P_"final" = P + {∑ w_i 𝐱_i 𝐱_i^T}/{σ^2}`,
        math`= ${grid(plus(precision, sums.gram.map(overNoise)))}`,
      ),
      posterior
        ? [
            line("§1.4", math`Σ_"final" = P_"final"^{−1}`, math`= ${covariance(posterior.v)}`),
            line(
              "§1.4*",
              math`μ_"final" = Σ_"final" (Σ^{−1} μ + {∑ w_i y_i 𝐱_i}/{σ^2})`,
              math`= ${column(posterior.beta)}`,
            ),
            remark(t("equations.shrinks")),
          ]
        : remark(t("equations.improper")),
    ),
    predictionStep(session, working),
  ];
}

function predictionStep({ t }: Session, { prior, z, scalars, quantiles }: Working): unknown {
  if (!scalars) return [];
  const [[, mean, leverage], [level, , multiplier]] = [scalars, quantiles];
  const [noise, curve] = [prior.sigmaSq, leverage * prior.sigmaSq];
  return step(
    "posterior",
    t("equations.prediction"),
    line("§1.5", math`𝐱 = ${column(z)}`, math`μ_y = μ_"final"^T 𝐱 = ${mean}`),
    line("§1.5", math`Σ_y = 𝐱^T Σ_"final" 𝐱 + σ^2`, math`= ${curve} + ${noise} = ${curve + noise}`),
    line("§1.5*", math`P(y ∣ 𝐱, D) ∝ "exp"(−{{(y − μ_y)}^2}/{2 Σ_y})`),
    interval(t("equations.credible"), level, mean, multiplier, curve),
    interval(t("equations.predictive"), level, mean, multiplier, curve + noise),
  );
}
