// The working for a Gaussian process, in the symbols of Rasmussen and Williams, "Gaussian Processes for Machine Learning".

import { html, nothing, type TemplateResult } from "lit";
import { type ProcessReadout, type ProcessWorking, Scene } from "#wasm";
import { type FitOptions, fitArguments } from "../api/model.ts";
import type { Session } from "../controls/session.ts";
import { grouped } from "../controls/text.ts";
import { button, refusal } from "../controls/widgets.ts";
import { line, math, remark, step } from "./equations-notation.ts";
import { column, grid, interval } from "./equations-shared.ts";
import { queryEntry } from "./facts.ts";

/** Small enough to work on paper. */
const THREE_POINTS: FitOptions = {
  x: [-1, 0, 1],
  y: [1, 3, 4],
  basis: { kind: "gaussian-process", lengthScale: 1, intercept: false },
  prior: { kind: "known-noise", sigmaSq: 1, mean: 0, covariance: 9 },
};

export function processEquations(session: Session, { working, query }: ProcessReadout): TemplateResult {
  const { t, status } = session;
  const example = (): void =>
    session.attempt((editor) => editor.importData(Scene.fit(...fitArguments(THREE_POINTS))));
  const steps = working
    ? [priorStep, dataStep, predictionStep, evidenceStep, bumpsStep].map(
        (each) => html`<div>${each(session, working)}</div>`,
      )
    : remark(status.gap ?? t("equations.waiting"));
  return html`<p class="caption">${t("equations.caption.process")}</p>
    <div class="equation-tools wrap">
      ${queryEntry(session, query)} ${refusal(session, "query")}
      ${session.allows("examples") ? button(t("equations.example"), example, false, t("equations.example.help")) : nothing}
    </div>
    <div class="working">${steps}</div>`;
}

/** A flat level makes every covariance infinite, and JSON has null for that. */
const isFlat = (working: ProcessWorking): boolean => working.levelDeviation === null;

function priorStep({ t, status }: Session, working: ProcessWorking): TemplateResult {
  const { basis, logThreshold } = status.options;
  const distance = logThreshold ? "L(x) − L(x′)" : "x − x′";
  return step(
    "prior",
    t("density.prior"),
    line("", math`f ∼ "GP"(m, k)`, math`y_i ∼ N(f(x_i), {σ^2}/{w_i})`),
    line(
      "",
      math`k(x, x′)`,
      math([`= ${basis?.intercept ? "b^2 + " : ""}a^2 "\u00a0exp"(−{{(${distance})}^2}/{2 ℓ^2})`]),
    ),
    line(
      "",
      math`m = ${working.priorMean}`,
      math`a = ${working.amplitude}`,
      math`ℓ = ${basis?.lengthScale ?? null}`,
      basis?.intercept ? math`b = ${working.levelDeviation}` : nothing,
      math`σ^2 = ${working.sigmaSq}`,
    ),
    remark(t("equations.process.covariance")),
    remark(!!basis?.intercept && t(isFlat(working) ? "equations.process.flat" : "equations.process.level")),
    remark(working.dof != null && t("equations.process.unknown")),
    remark(!!logThreshold && t("equations.log")),
    remark(status.source.inputs[0].dates && t("equations.process.seconds")),
  );
}

function dataStep({ t, status }: Session, working: ProcessWorking): TemplateResult {
  const { covariances, alpha } = working;
  const hasPoints = alpha.length > 0;
  return step(
    "data",
    t("equations.data"),
    line(
      "",
      math`K_{i j} = k(x_i, x_j)`,
      hasPoints && !isFlat(working) ? math`K = ${grid(covariances)}` : nothing,
    ),
    line("", math`C = K + σ^2 "Diag"(1/{w_i})`),
    line("", math`α = C^{−1} (y − m)`, hasPoints ? math`= ${column(alpha)}` : nothing),
    remark(!hasPoints && t("equations.none")),
    remark(status.options.noise === "outlier-tolerant" && t("equations.discounts")),
  );
}

function predictionStep({ t }: Session, working: ProcessWorking): TemplateResult {
  const { withQuery, mean, priorVariance, explained } = working;
  const [curve, point] = working.intervals;
  return step(
    "posterior",
    t("equations.prediction"),
    line(
      "",
      math`k_{∗ i} = k(x_i, x)`,
      withQuery.length && !isFlat(working) ? math`k_∗ = ${column(withQuery)}` : nothing,
    ),
    line("", math`E[f(x)] = m + k_∗^T α`, math`= ${mean}`),
    line(
      "",
      math`"Var"[f(x)] = k(x, x) − k_∗^T C^{−1} k_∗`,
      isFlat(working) ? nothing : math`= ${priorVariance} − ${explained}`,
      math`= ${curve.variance}`,
    ),
    interval(t("equations.credible"), mean, curve),
    interval(t("equations.predictive"), mean, point),
    remark(t("equations.process.newPoint")),
  );
}

function evidenceStep({ t }: Session, { evidence, misfit, dof }: ProcessWorking): TemplateResult {
  const lines = (total: number): unknown[] =>
    dof == null
      ? [
          line(
            "",
            math`"ln\u00a0" p(y) = −1/2 {(y − m)}^T α`,
            math`− 1/2 "ln\u00a0det"(2 π C)`,
            math(["=", total + misfit / 2 < 0 ? "−" : "+", ""], -misfit / 2, Math.abs(total + misfit / 2)),
            math`= ${total}`,
          ),
          remark(t("equations.process.occam")),
        ]
      : [line("", math`"ln\u00a0" p(y) = ${total}`), remark(t("equations.process.integrated"))];
  return step(
    "posterior",
    t("choose.evidence"),
    evidence == null ? remark(t("equations.process.noEvidence")) : lines(evidence),
  );
}

function bumpsStep({ t }: Session, { bumps }: ProcessWorking): TemplateResult {
  return step(
    "prior",
    t("equations.process.bumps"),
    line("", math`φ_j (x) ∝ "exp"(−{{(x − c_j)}^2}/{ℓ^2})`),
    line("", math`∑ φ_j (x) φ_j (x′)`, math`= "exp"(−{{(x − x′)}^2}/{2 ℓ^2})`),
    remark(t("equations.process.solved", { count: grouped(bumps) })),
  );
}
