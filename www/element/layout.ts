// Where everything goes.

import { html, nothing, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { guard } from "lit/directives/guard.js";
import { dialogLayer } from "../controls/dialog.ts";
import { barePlot, hasMaps, plotArea } from "../controls/plot.ts";
import { savedWorkNotices } from "../controls/saved-work.ts";
import { isProcess } from "../controls/session.ts";
import { iconButton } from "../controls/widgets.ts";
import { lessonCard } from "../lessons/card.ts";
import { taskCard } from "../lessons/task.ts";
import { isLocal } from "../panels/facts.ts";
import { openView, panels } from "../panels/index.ts";
import type { LiveSession } from "./live-session.ts";
import { placementButtons, placementOf } from "./placement.ts";
import { isPresenting, showsControls } from "./present.ts";
import { printedSettings } from "./print.ts";
import { surroundings } from "./surroundings.ts";

export function layout(session: LiveSession): TemplateResult {
  const { element } = session.host;
  if (element.hasAttribute("view")) return alone(session, openView(session));
  if (element.hasAttribute("bare")) return alone(session, barePlot(session));
  return everything(session);
}

/** One figure among someone else's text. */
function alone(session: LiveSession, content: unknown): TemplateResult {
  return html`${message(session)}<div class="alone">${content}</div>`;
}

function everything(session: LiveSession): TemplateResult {
  const { tools, sections } = surroundings(session);
  const count = sections.filter((section) => section !== nothing).length;
  const controls = count
    ? html`<div class="controls" role="group" aria-label=${session.t("controls.label")}>${sections.map((section) => guard([section], () => section))}</div>`
    : nothing;
  const { course } = session.player;
  const { homework } = session.status;
  const card = course ? lessonCard(session.player, course) : homework && taskCard(session, homework);
  const hasSidebar = !!card || (count > 1 && showsControls(session));
  const placement = placementOf(session, hasSidebar);
  const classes = {
    "with-sidebar": hasSidebar,
    "with-lesson": !!course,
    "with-task": !course && !!homework,
    "without-controls": !count,
    "with-maps": hasMaps(session),
    "with-panel": !!placement,
  };
  return html`
    ${guard([tools], () => tools)} ${savedWorkNotices(session)} ${message(session)}
    <div class="body ${classMap(classes)}" data-placement=${placement ?? nothing}>
      ${card ? html`<div class="guide">${card} ${controls}</div>` : nothing}
      ${introduction(session)} ${plotArea(session)}
      ${panels(session, placementButtons(session, placement, hasSidebar))} ${card ? nothing : controls}
    </div>
    ${printedSettings(session)} ${dialogLayer(session)}
  `;
}

/** What this is, for a visitor who has no page around it, no lesson and no lecturer to say so. */
function introduction(session: LiveSession): unknown {
  if (!session.isStandalone || session.player.course || session.status.homework || isPresenting(session))
    return nothing;
  const { t } = session;
  const kind = isProcess(session) ? "process" : isLocal(session) ? "local" : "global";
  return html`<p class="introduction"><b>${t(`introduction.${kind}.name`)}</b> ${t(`introduction.${kind}`)} <slot name="introduction"></slot></p>`;
}

function message(session: LiveSession): unknown {
  if (!session.message) return nothing;
  const { text, isError } = session.message;
  return html`<div class="message ${isError ? "error" : ""}" role="alert">
    <p>${text}</p>
    ${iconButton("close", session.t("action.dismiss"), () => session.notify(undefined))}
  </div>`;
}
