// Where everything goes.

import { html, nothing, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { curveControls } from "../controls/curve.ts";
import { dialogLayer } from "../controls/dialog.ts";
import { kernelControls } from "../controls/kernel.ts";
import { layerControls } from "../controls/layers.ts";
import { moreControls } from "../controls/more.ts";
import { plotArea } from "../controls/plot.ts";
import { priorControls } from "../controls/prior.ts";
import { iconButton } from "../controls/widgets.ts";
import { lessonCard } from "../lessons/card.ts";
import { openPanel, panels } from "../panels/index.ts";
import type { LiveSession } from "./live-session.ts";
import { toolbar } from "./toolbar.ts";

export function layout(session: LiveSession): TemplateResult {
  const sections = [kernelControls, curveControls, priorControls, layerControls, moreControls].map((draw) =>
    draw(session),
  );
  const count = sections.filter((section) => section !== nothing).length;
  const controls = count
    ? html`<div class="controls" role="group" aria-label=${session.t("controls.label")}>${sections}</div>`
    : nothing;
  const { course } = session.player;
  return html`
    ${toolbar(session)} ${message(session)}
    <div class="body ${classMap({ "with-sidebar": count > 1 || !!course, "with-lesson": !!course, "with-panel": !!openPanel(session) })}">
      ${course ? html`<div class="guide">${lessonCard(session.player, course)} ${controls}</div>` : nothing}
      ${plotArea(session)} ${panels(session)} ${course ? nothing : controls}
    </div>
    ${dialogLayer(session)}
  `;
}

function message(session: LiveSession): unknown {
  if (!session.message) return nothing;
  const { text, isError } = session.message;
  return html`<div class="message ${isError ? "error" : ""}" role="alert">
    <p>${text}</p>
    ${iconButton("close", session.t("action.dismiss"), () => session.notify(undefined))}
  </div>`;
}
