import { html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { until } from "lit/directives/until.js";
import type { Handout } from "#wasm";
import { nextTask } from "../api/next-task.ts";
import type { Session } from "../controls/session.ts";

/**
 * The real element at half size. It is inert, because its targets would be too small to use, and it starts in a task
 * of its own.
 */
export function preview({ t, host }: Session, handout: Handout): TemplateResult {
  const { text } = host.element;
  const element = html`<local-bayes inert scene=${handout.preview} .text=${text}></local-bayes>`;
  return html`<figure class="preview">
    <div>${guard([handout], () => until(nextTask().then(() => keyed(handout, element))))}</div>
    <figcaption class="note">${t(handout.isPreviewThinned ? "share.preview.thinned" : "share.preview")}</figcaption>
  </figure>`;
}
