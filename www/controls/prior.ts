import { html, nothing } from "lit";
import type { Control } from "#wasm";
import { fields } from "./field.ts";
import type { Session } from "./session.ts";
import { button, checkbox, chips, refusal } from "./widgets.ts";

const PRIOR_CONTROLS: Control[] = ["noise-variance", "noise-confidence", "prior-mean", "prior-variance"];

/** Whether the reader has asked to set each coefficient's variance on its own. */
const separately = (): { isAsked: boolean } => ({ isAsked: false });

export function priorControls(session: Session): unknown {
  if (!PRIOR_CONTROLS.some((control) => session.shows(control))) return nothing;
  const { t, status } = session;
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
    ${fields(session, "noise")}
    ${session.shows("prior-mean") || session.shows("prior-variance") ? coefficientPrior(session) : nothing}
  </section>`;
}

export function priorVariances({ status }: Session): (number | "flat")[] {
  const { sigmaBetaSq, covariance } = status.options.prior ?? {};
  return sigmaBetaSq ?? covariance?.map((row, j) => row[j]) ?? [];
}

function coefficientPrior(session: Session): unknown {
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
  const hasCovariances = status.fields.some((field) => field.section === "covariances");
  return html`
    ${hasSeveral ? chips(t("prior.coefficient"), names, coefficient, (j) => session.look({ coefficient: j })) : nothing}
    ${fields(session, "coefficient", ({ control }) => (isShared && control === "prior-variance" ? { edits: "everyPriorVariance" } : {}))}
    ${hasSeveral && session.allows("prior-variance") ? checkbox(t("prior.shared"), isShared, share) : nothing}
    ${hasCovariances && session.shows("prior-variance") ? html`<details><summary>${t("prior.covariances")}</summary>${fields(session, "covariances")}</details>` : nothing}
  `;
}
