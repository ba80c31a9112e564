import { html, nothing } from "lit";
import type { Control } from "#wasm";
import { field } from "./field.ts";
import type { Session } from "./session.ts";
import { SYMBOLS } from "./symbols.ts";
import { button, checkbox, chips, refusal } from "./widgets.ts";

export const PRIOR_CONTROLS: Control[] = [
  "noise-variance",
  "noise-confidence",
  "prior-mean",
  "prior-variance",
];

/** Whether the reader has asked to set each coefficient's variance on its own. */
const separately = (): { isAsked: boolean } => ({ isAsked: false });

export function priorControls(session: Session): unknown {
  if (!PRIOR_CONTROLS.some((control) => session.shows(control))) return nothing;
  const { t, status } = session;
  const isKnown = status.options.prior?.kind === "known-noise";
  const suggest = button(
    t("prior.suggest"),
    () => session.run("suggestPrior", "prior"),
    status.hasSuggestedPrior && !status.canUndo,
    t("prior.suggest.help"),
  );
  return html`<section class="prior">
    <div class="row heading">
      <span><b>${t("prior.heading")}</b> <small>${status.hasSuggestedPrior ? t("prior.suggested") : ""}</small></span>
      ${PRIOR_CONTROLS.every((control) => session.allows(control)) ? suggest : nothing}
    </div>
    ${refusal(session, "prior")}
    ${field(session, "noiseVariance", {
      label: t(isKnown ? "prior.sigmaSq" : "prior.sigma0Sq"),
      symbol: isKnown ? SYMBOLS.sigmaSq : SYMBOLS.sigma0Sq,
      help: t(isKnown ? "prior.sigmaSq.help" : "prior.sigma0Sq.help"),
    })}
    ${field(session, "noiseConfidence", { label: t("prior.n0"), symbol: SYMBOLS.n0, help: t("prior.n0.help") })}
    ${session.shows("prior-mean") || session.shows("prior-variance") ? coefficientPrior(session, isKnown) : nothing}
  </section>`;
}

export function priorVariances({ status }: Session): (number | "flat")[] {
  const { sigmaBetaSq, covariance } = status.options.prior ?? {};
  return sigmaBetaSq ?? covariance?.map((row, j) => row[j]) ?? [];
}

function coefficientPrior(session: Session, isKnown: boolean): unknown {
  const { t, status } = session;
  const { coefficient } = status.view;
  const names = status.coefficients.map((name, j): [number, string] => [j, name]);
  const variances = priorVariances(session);
  const choice = session.state(separately);
  const isShared = !choice.isAsked && variances.every((variance) => variance === variances[0]);
  const share = (shared: boolean): void => {
    choice.isAsked = !shared;
    const typed = variances[coefficient] === "flat" ? "∞" : String(variances[coefficient]);
    session.attempt((editor) => (shared ? editor.enter('"everyPriorVariance"', typed) : undefined), "prior");
  };
  const hasSeveral = names.length > 1;
  return html`
    ${hasSeveral ? chips(t("prior.coefficient"), names, coefficient, (j) => session.look({ coefficient: j })) : nothing}
    ${field(
      session,
      { priorMean: coefficient },
      {
        label: t("prior.mean", { name: status.coefficients[coefficient] }),
        symbol: isKnown ? SYMBOLS.mean : SYMBOLS.beta0,
        help: t("prior.mean.help"),
      },
    )}
    ${field(
      session,
      { priorVariance: coefficient },
      {
        label: t("prior.variance"),
        symbol: isKnown ? SYMBOLS.covariance : SYMBOLS.sigmaBetaSq,
        help: t(isKnown ? "prior.covariance.help" : "prior.variance.help"),
        edits: isShared ? "everyPriorVariance" : undefined,
      },
    )}
    ${hasSeveral && session.allows("prior-variance") ? checkbox(t("prior.shared"), isShared, share) : nothing}
    ${isKnown && hasSeveral && session.shows("prior-variance") ? covariances(session) : nothing}
  `;
}

function covariances(session: Session): unknown {
  const { coefficients, view } = session.status;
  const covariance = (name: string, other: number): unknown =>
    field(
      session,
      { priorCovariance: [view.coefficient, other] },
      { label: session.t("prior.covarianceWith", { name }) },
    );
  return html`<details><summary>${session.t("prior.covariances")}</summary>${coefficients.map(covariance)}</details>`;
}
