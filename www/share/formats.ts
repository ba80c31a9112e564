// Each way to hand a scene on, or the reason that it cannot be done from here.

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { until } from "lit/directives/until.js";
import type { Handout } from "#wasm";
import { toBlob } from "../api/long-text.ts";
import { download, offer } from "../controls/offer.ts";
import type { Session, StepAddress } from "../controls/session.ts";
import type { TextKey } from "../controls/text.ts";
import { button } from "../controls/widgets.ts";
import { elementSnippet, iframeSnippet, offlinePage } from "./markup.ts";
import { isLocal } from "./places.ts";
import { COARSE_QR_BYTES, MOST_QR_BYTES, qrCode } from "./qr.ts";
import { IS_CLASSIC_SCRIPT } from "./script.ts";
import { isName, stepFragment } from "./step-address.ts";
import { isTranslated, packedTranslation, translationQuery } from "./translation.ts";
import type { Whereabouts } from "./whereabouts.ts";

/** Some mail and chat programs cut a longer link. */
const LONGEST_SAFE_LINK = 2000;

export interface Sharing extends Whereabouts {
  session: Session;
  handout: Handout;
  /** The handout's whole scene. A large one takes a second to write, so it is written when first asked for. */
  json(): Promise<string[]>;
  /** The step of a lesson, with the whole lesson in it, if that is shared in place of the scene. */
  step?: StepAddress;
}

export const FORMATS = { link, qr, element, iframe, offline };
export type Format = keyof typeof FORMATS;

function link(sharing: Sharing): unknown {
  const { t } = sharing.session;
  return withLink(sharing, sharing.places.page ?? sharing.places.embed, true, (address) => [
    snippet(sharing, "link", address),
    address.length > LONGEST_SAFE_LINK
      ? [warning(t("share.long", { length: address.length })), files(sharing)]
      : nothing,
  ]);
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
  return withLink(sharing, places.page ?? places.embed, true, (address) =>
    address.length > MOST_QR_BYTES
      ? [warning(t("share.qr.tooLong", { length: address.length, most: MOST_QR_BYTES })), files(sharing)]
      : guard([address], () => code(address)),
  );
}

function element(sharing: Sharing): unknown {
  const { session, handout, step, places } = sharing;
  const content = step ?? (handout.fragment && { scene: handout.fragment });
  if (!content) return tooLarge(sharing);
  const markup = elementSnippet(content, places, packedTranslation(session.host.element));
  return [snippet(sharing, "element", markup), aboutPlace(sharing, places.script, "share.noScript")];
}

function iframe(sharing: Sharing): unknown {
  const { session, handout, step, places } = sharing;
  // Enough pixels to need no scrolling, at the width of a page of text. A later step may open a panel.
  const height = step || handout.hasOpenPanel ? 820 : 640;
  // A sandboxed frame may not fetch, even from its own site.
  return withLink(sharing, places.embed, false, (address) =>
    snippet(sharing, "iframe", iframeSnippet(address, titleOf(session), height)),
  );
}

function offline(sharing: Sharing): unknown {
  const { t } = sharing.session;
  const about = IS_CLASSIC_SCRIPT ? html`<p>${t("share.offline.help")}</p>` : warning(t("share.noOffline"));
  return [about, files(sharing)];
}

/** Shows what `show` makes of the link to `page`, if there can be one. */
function withLink(
  sharing: Sharing,
  page: string | undefined,
  mayFetch: boolean,
  show: (address: string) => unknown,
): unknown {
  const { session, handout, step, found, places } = sharing;
  const { element } = session.host;
  const known = step && page && mayFetch ? stepKnownAt(session, page) : undefined;
  const fragment = step ? stepFragment(known ?? step) : handout.fragment;
  if (!fragment) return tooLarge(sharing);
  const query = translationQuery(element, found, places);
  return [
    page ? show(`${page}${query ?? ""}#${fragment}`) : nothing,
    page && !query && isTranslated(element) ? warning(session.t("share.untranslated")) : nothing,
    aboutPlace(sharing, page, "share.noPage"),
  ];
}

/** The step by its lesson's name or address, if our `page` can find the lesson by that. */
function stepKnownAt({ player, host, isStandalone }: Session, page: string): StepAddress | undefined {
  const step = player.address();
  const lesson = step?.lesson ?? "";
  const isHostsOwn = !isStandalone && lesson in (host.element.lessons ?? {});
  return (isName(lesson) ? !isHostsOwn : lesson.startsWith(`${new URL(page).origin}/`)) ? step : undefined;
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

/** The name of a file, and what writes its text. */
type Maker = [string, () => Promise<Iterable<string>>];

function files({ session, handout, json, step }: Sharing): unknown {
  const { t, host } = session;
  const page = async (): Promise<Iterable<string>> =>
    offlinePage(
      step ?? { scene: handout.fragment ?? (await json()) },
      titleOf(session),
      packedTranslation(host.element),
    );
  const makers: Maker[] = [["localbayes-scene.json", json]];
  if (IS_CLASSIC_SCRIPT) makers.unshift(["localbayes.html", page]);
  const save = ([file, make]: Maker, index: number): unknown =>
    html`<button type="button" class=${index ? "" : "primary"} @click=${async () => download(file, await toBlob(await make()))}>${t("dialog.download", { file })}</button>`;
  // A sandboxed frame drops downloads without a word.
  const isSandboxed = origin === "null" && parent !== window;
  const asText = (): unknown =>
    until(json().then((text) => offer(session, { label: t("share.sceneText"), text, rows: 3 })));
  return html`<div class="actions">${makers.map(save)}</div>
    ${isSandboxed ? html`<p class="note">${t("share.sandboxed")}</p>${asText()}` : nothing}`;
}

function titleOf({ t, status, player }: Session): string {
  if (player.title) return player.title;
  const { inputs, output } = status.source;
  return t("share.figure", { y: output.title, x: inputs.map((input) => input.title).join(", ") });
}

export function warning(text: string): TemplateResult {
  return html`<p class="warning" role="status">${text}</p>`;
}
