import { html, nothing, type TemplateResult } from "lit";
import type { ScoredSetting } from "#wasm";
import { figure } from "../controls/figure.ts";
import { priorVariances } from "../controls/prior.ts";
import type { Session } from "../controls/session.ts";
import { button } from "../controls/widgets.ts";
import { isLocal } from "./facts.ts";

export function choose(session: Session, settings: ScoredSetting[]): TemplateResult {
  const { t, status } = session;
  const [reach, evidence] = settings;
  const thinned = { points: evidence.points.toLocaleString("en"), count: status.count.toLocaleString("en") };
  const notes = [
    status.options.kernel?.widen && t("choose.widened"),
    isLocal(session) && t("choose.auto"),
    isLocal(session) && t("choose.global"),
    new Set(priorVariances(session)).size > 1 && t("choose.shared"),
    evidence.points < status.count &&
      t(reach.points < status.count ? "choose.allThinned" : "choose.evidenceThinned", thinned),
  ];
  return html`<p class="caption">${t("choose.caption")}</p>
    <div class="parts">${settings.map((setting) => part(session, setting))}</div>
    <p class="note">${notes.filter(Boolean).join(" ")}</p>`;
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
