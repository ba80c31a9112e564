// Each way to hand a scene on, or the reason that it cannot be done from here.

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Handout } from "#wasm";
import { download, offer } from "../controls/offer.ts";
import type { Session, StepAddress } from "../controls/session.ts";
import type { TextKey } from "../controls/text.ts";
import { button } from "../controls/widgets.ts";
import { elementSnippet, iframeSnippet, offlinePage } from "./markup.ts";
import { addressIn, isLocal, type Places } from "./places.ts";
import { COARSE_QR_BYTES, MOST_QR_BYTES, qrCode } from "./qr.ts";
import { IS_CLASSIC_SCRIPT } from "./script.ts";
import { stepFragment } from "./step-address.ts";

export interface Sharing {
  session: Session;
  handout: Handout;
  /** The handout's whole scene. A large one takes a second to write, so it is written when first asked for. */
  json(): string;
  /** The step of a lesson, if that is shared in place of the scene. */
  step?: StepAddress;
  places: Places;
  /** Asks where the files are published, if that is not known. */
  siteBox: unknown;
}

export const FORMATS = { link, qr, element, iframe, offline };
export type Format = keyof typeof FORMATS;

function link(sharing: Sharing): unknown {
  const { page, embed } = sharing.places;
  return withLink(sharing, page ?? embed, (address) => snippet(sharing, "link", address));
}

function qr(sharing: Sharing): unknown {
  const { session, places } = sharing;
  const { t } = session;
  const code = (address: string): TemplateResult => {
    const { picture, svg } = qrCode(address, t("share.format.qr"));
    const file = "localbayes-qr.svg";
    return html`${picture}
      <div class="actions">
        ${button(t("dialog.download", { file }), () => download(file, new Blob([svg])))}
        <span class="note">${t(address.length > COARSE_QR_BYTES ? "share.qr.dense" : "share.qr.help")}</span>
      </div>`;
  };
  return withLink(sharing, places.page ?? places.embed, (address) =>
    address.length > MOST_QR_BYTES
      ? warning(t("share.qr.tooLong", { length: address.length, most: MOST_QR_BYTES }))
      : guard([address], () => code(address)),
  );
}

function element(sharing: Sharing): unknown {
  const { session, handout, step, places } = sharing;
  const content = step ?? (handout.fragment && { scene: handout.fragment });
  if (!content) return tooLarge(sharing);
  const markup = elementSnippet(content, places.script, addressIn(session.host.element, "text"));
  return [snippet(sharing, "element", markup), aboutPlace(sharing, places.script, "share.noScript")];
}

function iframe(sharing: Sharing): unknown {
  const { session, handout, step, places } = sharing;
  // Enough pixels to need no scrolling, at the width of a page of text. A later step may open a panel.
  const height = step || handout.hasOpenPanel ? 820 : 640;
  return withLink(sharing, places.embed, (address) =>
    snippet(sharing, "iframe", iframeSnippet(address, titleOf(session), height)),
  );
}

function offline(sharing: Sharing): unknown {
  const { t } = sharing.session;
  const about = IS_CLASSIC_SCRIPT ? html`<p>${t("share.offline.help")}</p>` : warning(t("share.noOffline"));
  return [about, files(sharing)];
}

/** Shows what `show` makes of the link to `page`, if there can be one. */
function withLink(sharing: Sharing, page: string | undefined, show: (address: string) => unknown): unknown {
  const { session, handout, step } = sharing;
  const fragment = step ? stepFragment(step) : handout.fragment;
  if (!fragment) return tooLarge(sharing);
  const address = page && `${page}${translationQuery(session, page)}#${fragment}`;
  return [address ? show(address) : nothing, aboutPlace(sharing, page, "share.noPage")];
}

/** Our pages take a translation from their own site only. */
function translationQuery(session: Session, page: string): string {
  const translation = addressIn(session.host.element, "text");
  const { origin } = new URL(page);
  return translation?.startsWith(`${origin}/`)
    ? `?text=${encodeURIComponent(translation.slice(origin.length))}`
    : "";
}

function snippet(
  { session, step }: Sharing,
  format: "link" | "element" | "iframe",
  text: string,
): TemplateResult {
  const { t } = session;
  return html`<p>${t(step && format === "link" ? "lesson.share.help" : `share.${format}.help`)}</p>
    ${offer(session, { label: t(`share.format.${format}`), text, rows: 3 })}`;
}

function aboutPlace({ session, siteBox }: Sharing, address: string | undefined, missing: TextKey): unknown {
  const problem = address ? isLocal(address) && "share.local" : missing;
  return [problem ? warning(session.t(problem)) : nothing, siteBox];
}

function tooLarge(sharing: Sharing): unknown {
  return [
    warning(sharing.session.t(sharing.step ? "lesson.share.tooLarge" : "share.tooLarge")),
    files(sharing),
  ];
}

function files({ session, handout, json, step }: Sharing): unknown {
  const { t, host } = session;
  const page = (): string =>
    offlinePage(step ?? { scene: handout.fragment ?? json() }, titleOf(session), host.element.text);
  const makers: [string, () => string][] = [["localbayes-scene.json", json]];
  if (IS_CLASSIC_SCRIPT) makers.unshift(["localbayes.html", page]);
  const save = ([file, make]: [string, () => string], index: number): unknown =>
    html`<button type="button" class=${index ? "" : "primary"} @click=${() => download(file, new Blob([make()]))}>${t("dialog.download", { file })}</button>`;
  // A sandboxed frame drops downloads without a word.
  const isSandboxed = origin === "null" && parent !== window;
  const asText = (): unknown => offer(session, { label: t("share.sceneText"), text: json(), rows: 3 });
  return html`<div class="actions">${makers.map(save)}</div>
    ${isSandboxed ? html`<p class="note">${t("share.sandboxed")}</p>${asText()}` : nothing}`;
}

function titleOf({ t, status, player }: Session): string {
  if (player.title) return player.title;
  const { inputs, output } = status.source;
  return t("share.figure", { y: output.title, x: inputs.map((input) => input.title).join(", ") });
}

function warning(text: string): TemplateResult {
  return html`<p class="warning" role="status">${text}</p>`;
}
