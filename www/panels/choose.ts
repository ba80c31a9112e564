import { html, nothing, type TemplateResult } from "lit";
import type { EvidenceReadout, ScoredSetting } from "#wasm";
import { figure } from "../controls/figure.ts";
import { priorVariances } from "../controls/prior.ts";
import { isProcess, type Session } from "../controls/session.ts";
import { pointsSeen } from "../controls/stepper.ts";
import { grouped } from "../controls/text.ts";
import { button } from "../controls/widgets.ts";
import { isLocal } from "./facts.ts";

export function choose(
  session: Session,
  settings: ScoredSetting[],
  whole?: EvidenceReadout | null,
): TemplateResult {
  const { t, status } = session;
  const [reach, evidence] = settings;
  const count = pointsSeen(session);
  const thinned = { points: grouped(evidence.points), count: grouped(count) };
  const withheld = status.homework?.withheld;
  const notes = [
    status.options.kernel?.widen && !withheld?.includes("best") && t("choose.widened"),
    isLocal(session) && !withheld?.includes("auto") && t("choose.auto"),
    isLocal(session) && t("choose.global"),
    isProcess(session) && t("choose.process"),
    !isProcess(session) && new Set(priorVariances(session)).size > 1 && t("choose.shared"),
    evidence.points < count &&
      t(reach.points < count ? "choose.allThinned" : "choose.evidenceThinned", thinned),
  ];
  return html`<p class="caption">${t(isProcess(session) ? "choose.captionProcess" : "choose.caption")}</p>
    ${whole ? evidenceRow(session, whole) : nothing}
    <div class="parts">${settings.map((setting) => part(session, setting))}</div>
    <p class="note">${notes.filter(Boolean).join(" ")}</p>`;
}

function evidenceRow(
  session: Session,
  { logEvidence, effectiveParameters, offer, isOutdated }: EvidenceReadout,
): TemplateResult {
  const { t, status } = session;
  const update = offer?.update;
  const help = [offer?.help, isLocal(session) && t("choose.maximise.global")].filter(Boolean).join(" ");
  const count = isProcess(session) ? "∞" : status.features.length;
  const share = t("choose.share", { gamma: effectiveParameters, count });
  return html`<div class="evidence wrap ${isOutdated ? "outdated" : ""}">
    <p>
      ${isLocal(session) ? html`<span>${t("choose.asGlobal")}</span>` : nothing}
      <span>${t("choose.evidence")} <b>${logEvidence}</b></span>
      <span title=${t("equations.gamma", { count })}>${t("choose.effective")} <b>${share}</b></span>
    </p>
    ${offer ? button(t(update ? "choose.maximise" : "choose.maximised"), () => update && session.run({ update }), isOutdated || !update, help) : nothing}
  </div>`;
}

function part(
  session: Session,
  { figure: id, name, best, isComplete, mayAdopt, obstacle }: ScoredSetting,
): TemplateResult {
  const { t } = session;
  if (obstacle) return html`<div class="missing ${id}"><b>${name}</b><p class="note">${obstacle}</p></div>`;
  const offer = ([value, score, update]: NonNullable<ScoredSetting["best"]>): TemplateResult => {
    const help = t("choose.best.help", { name, value, score: score.toFixed(2) });
    return button(
      t("choose.best", { value }),
      () => session.run({ update }),
      !(mayAdopt && isComplete),
      help,
    );
  };
  return html`<div class="titled ${id}">
    ${best ? offer(best) : nothing} ${figure(session, id, t("choose.figure", { name }), mayAdopt)}
  </div>`;
}
