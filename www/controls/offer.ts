// A result that is handed over, to download or copy.

import { html, nothing, type TemplateResult } from "lit";
import type { Session } from "./session.ts";

export interface Result {
  /** What it is, for a screen reader. */
  label: string;
  /** The name to download it under. Without one, it can only be copied. */
  file?: string;
  text?: string;
  /** The address of a picture to show. It is also what is downloaded, if there is no text. */
  image?: string;
  /** The height of the text, in lines. */
  rows?: number;
}

/** A text box slows the page down beyond this many characters. */
const LONGEST_SHOWN = 300_000;

const lastCopy = (): { text?: string; worked?: boolean } => ({});

/** A result to download or copy. A sandboxed frame refuses both, so it is also there to be selected by hand. */
export function offer(session: Session, { label, file, text, image, rows = 10 }: Result): TemplateResult {
  const { t } = session;
  const copied = session.state(lastCopy);
  const copy = async ({ target }: Event): Promise<void> => {
    (target as Element).closest(".offer")?.querySelector("textarea")?.select();
    const worked = await navigator.clipboard?.writeText(text ?? "").then(
      () => true,
      () => false,
    );
    Object.assign(copied, { text, worked });
    session.refresh();
    setTimeout(() => {
      copied.text = undefined;
      session.refresh();
    }, 5000);
  };
  const note = (): string => {
    if (text === undefined) return t("dialog.saveImage");
    if (copied.text === text) return t(copied.worked ? "dialog.copied" : "dialog.copyByHand");
    return text.length > LONGEST_SHOWN ? t("dialog.shortened") : "";
  };
  const save = (): void => download(file ?? "", text === undefined ? (image ?? "") : new Blob([text]));
  return html`<div class="offer">
    ${image ? html`<img src=${image} alt=${label} />` : nothing}
    ${text === undefined ? nothing : html`<textarea readonly spellcheck="false" wrap=${text.includes("\n") ? "off" : "soft"} rows=${rows} aria-label=${label} .value=${text.slice(0, LONGEST_SHOWN)}></textarea>`}
    <div class="actions">
      ${file ? html`<button type="button" class="primary" @click=${save}>${t("dialog.download", { file })}</button>` : nothing}
      ${text === undefined ? nothing : html`<button type="button" class=${file ? "" : "primary"} @click=${copy}>${t("dialog.copy")}</button>`}
      <span class="note" role="status">${note()}</span>
    </div>
  </div>`;
}

/** Saves a blob, or what is at an address, under the name `file`. */
export function download(file: string, content: Blob | string): void {
  const href = typeof content === "string" ? content : URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
