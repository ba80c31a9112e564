import { html, type TemplateResult } from "lit";
import { figure } from "../controls/figure.ts";
import type { Session } from "../controls/session.ts";
import { facts, isLocal } from "./facts.ts";

export function atThisX(session: Session): TemplateResult {
  const { t } = session;
  return html`<p class="caption">${t(isLocal(session) ? "here.caption" : "here.captionGlobal")}</p>
    <div class="parts">
      ${figure(session, "influence", t("influence.label"), false)}
      ${figure(session, "prediction", t("here.prediction"), false)} ${facts(session, true)}
    </div>`;
}
