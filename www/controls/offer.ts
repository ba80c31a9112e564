// A result that is handed over, to download or copy.

import { html, nothing, type TemplateResult } from "lit";
import { lengthOf, toBlob } from "../api/long-text.ts";
import type { Session } from "./session.ts";

export interface Result {
  /** What it is, for a screen reader. */
  label: string;
  /** The name to download it under. Without one, it can only be copied. */
  file?: string;
  /** A long one is in pieces. */
  text?: string | string[];
  /** The address of a picture to show. It is also what is downloaded, if there is no text. */
  image?: string;
  /** The height of the text, in lines. */
  rows?: number;
}

/** How much text the box is given. Laying it out is slow, so it gets the most only to be copied by hand. */
const SHOWN = { lines: 400, characters: 80_000 };
/** Chromium takes seconds to show a longer selection. */
const MOST_COPIED_BY_HAND = 300_000;
/** The milliseconds for which the outcome of a copy is shown. Copying by hand takes a while. */
const NOTE_LASTS = { copied: 5000, refused: 60_000 };

const lastCopy = (): { text?: Result["text"]; worked?: boolean } => ({});

/** A result to download or copy. A sandboxed frame refuses both, so it is also there to be selected by hand. */
export function offer(session: Session, { label, file, text, image, rows = 10 }: Result): TemplateResult {
  const { t } = session;
  const copied = session.state(lastCopy);
  const pieces = [text ?? ""].flat();
  const shown = beginning(pieces, SHOWN.characters).split("\n", SHOWN.lines).join("\n");
  const copy = async ({ target }: Event): Promise<void> => {
    const box = (target as Element).closest(".offer")?.querySelector("textarea");
    const worked = await navigator.clipboard?.writeText(pieces.join("")).then(
      () => true,
      () => false,
    );
    if (box && !worked) box.value = beginning(pieces, MOST_COPIED_BY_HAND);
    box?.select();
    Object.assign(copied, { text, worked });
    session.refresh();
    setTimeout(
      () => {
        copied.text = undefined;
        session.refresh();
      },
      worked ? NOTE_LASTS.copied : NOTE_LASTS.refused,
    );
  };
  const note = (): string => {
    if (text === undefined) return t("dialog.saveImage");
    const byHand = lengthOf(pieces) > MOST_COPIED_BY_HAND ? "dialog.tooLongToCopy" : "dialog.copyByHand";
    if (copied.text === text) return t(copied.worked ? "dialog.copied" : byHand);
    return shown.length < lengthOf(pieces) ? t("dialog.shortened") : "";
  };
  const save = async (): Promise<void> =>
    download(file ?? "", text === undefined ? (image ?? "") : await toBlob(pieces));
  return html`<div class="offer">
    ${image ? html`<img src=${image} alt=${label} />` : nothing}
    ${text === undefined ? nothing : html`<textarea readonly spellcheck="false" wrap=${shown.includes("\n") ? "off" : "soft"} rows=${rows} aria-label=${label} .value=${shown}></textarea>`}
    <div class="actions">
      ${file ? html`<button type="button" class="primary" @click=${save}>${t("dialog.download", { file })}</button>` : nothing}
      ${text === undefined ? nothing : html`<button type="button" class=${file ? "" : "primary"} @click=${copy}>${t("dialog.copy")}</button>`}
      <span class="note" role="status">${note()}</span>
    </div>
  </div>`;
}

function beginning(pieces: string[], length: number): string {
  return pieces.reduce((text, piece) => text + piece.slice(0, length - text.length), "");
}

/** Saves a blob, or what is at an address, under the name `file`. */
export function download(file: string, content: Blob | string): void {
  const href = typeof content === "string" ? content : URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
