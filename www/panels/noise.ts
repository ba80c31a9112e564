import { html, type TemplateResult } from "lit";
import { figure } from "../controls/figure.ts";
import type { Session } from "../controls/session.ts";
import { facts, isLocal } from "./facts.ts";

export function noise(session: Session): TemplateResult {
  const { t } = session;
  const local = isLocal(session);
  return html`<p class="caption">${t(local ? "noise.caption" : "noise.captionGlobal")}</p>
    <div class="parts">
      ${figure(session, "noise-along", t("noise.along"), local)}
      ${figure(session, "noise-density", t("noise.density"), false)} ${facts(session, local)}
    </div>`;
}
