// The Export dialog. Rust writes everything in it.

import { html, nothing } from "lit";
import type { Editor, Finished } from "#wasm";
import { collected, piecesOf, toBlob } from "../api/long-text.ts";
import { openDialog } from "../controls/dialog.ts";
import { download, offer, type Result } from "../controls/offer.ts";
import type { Session } from "../controls/session.ts";
import { button, chips, choicesIn, select } from "../controls/widgets.ts";
import { type Picture, png, SIZES, svg, svgAddress } from "./picture.ts";

type Made = Omit<Result, "label">;

/** A longer SVG has thousands of marks, which would freeze the page, so the PNG shows what it looks like. */
const LONGEST_PREVIEWED = 150_000;

const FORMATS = {
  png: async (session, picture) => ({ file: "localbayes.png", image: await png(session, picture) }),
  svg: async (session, picture) => {
    const text = svg(session, picture);
    const image = text.length > LONGEST_PREVIEWED ? await png(session, picture) : svgAddress(text);
    return { file: "localbayes.svg", text, image, rows: 2 };
  },
  points: written("localbayes-points.csv", (editor) => collected(piecesOf(editor.pointsCsv()))),
  curve: written("localbayes-curve.csv", (editor) => editor.curveCsv()),
  python: written("localbayes.py", (editor) => editor.python(), 20),
  r: written("localbayes.R", (editor) => editor.r(), 20),
  scene: written("localbayes-scene.json", (editor) => collected(piecesOf(editor.sceneFile()))),
} satisfies Record<string, (session: Session, picture: Picture) => Promise<Made>>;
type Format = keyof typeof FORMATS;

/** What each format has to wait for. */
const NEEDS: Record<Format, keyof Finished | undefined> = {
  png: "figures",
  svg: "figures",
  points: undefined,
  curve: "curve",
  python: "fit",
  r: "fit",
  scene: "fit",
};

function written(
  file: string,
  write: (editor: Editor) => string | Promise<string[]>,
  rows?: number,
): (session: Session) => Promise<Made> {
  return async (session) => ({ file, text: await session.call(write), rows });
}

type Choice = { format: Format; size: Picture["size"]; subject: "plot" | "view" };

const lastChoice = (): Choice => ({ format: "png", size: "page", subject: "plot" });

export function exportButton(session: Session): unknown {
  if (!session.shows("export")) return nothing;
  return button(session.t("export.open"), () => openExport(session), session.isLocked("export"));
}

/** Opens the dialog where it was last left. */
function openExport(session: Session): void {
  const { t } = session;
  const choice = session.state(lastChoice);
  let result: Result | undefined;
  let needsData = false;
  let latest = 0;

  const view = session.host.app.querySelector<HTMLElement>(".panel") ?? undefined;

  const choose = async (changes: Partial<Choice>): Promise<void> => {
    const { format, size, subject } = Object.assign(choice, changes);
    const picture = { size, view: subject === "view" && isPicture() ? view : undefined };
    const turn = ++latest;
    result = undefined;
    // A slow fit goes on in slices, instead of freezing the page here.
    const needs = picture.view ? "everything" : NEEDS[format];
    await (needs && session.drawn(needs));
    if (turn !== latest) return;
    const made = await FORMATS[format](session, picture);
    if (turn !== latest) return;
    result = { label: t(`export.${format}`), ...made };
    needsData = (format === "python" || format === "r") && session.editor.scriptsNeedData();
    session.refresh();
  };
  const saveData = (): unknown =>
    session.call(async (editor) =>
      download("localbayes-data.csv", await toBlob(piecesOf(editor.scriptData()))),
    );

  const formats = choicesIn(FORMATS, (name) => t(`export.${name}`));
  const sizes = choicesIn(SIZES, (name) => t(`export.size.${name}`));
  const isPicture = (): boolean => choice.format === "png" || choice.format === "svg";
  const subjects: [Choice["subject"], string][] = [
    ["plot", t("export.plot")],
    ["view", view?.getAttribute("aria-label") ?? ""],
  ];
  const body = (): unknown => html`
    ${chips(t("export.format"), formats, choice.format, (format) => choose({ format }))}
    <div class="export-about wrap">
      <p class="note">${t(`export.${choice.format}.help`)}</p>
      ${isPicture() && view ? select(t("export.subject"), subjects, choice.subject, (subject) => choose({ subject })) : nothing}
      ${isPicture() ? select(t("export.size"), sizes, choice.size, (size) => choose({ size })) : nothing}
    </div>
    ${result ? offer(session, result) : html`<div class="export-wait"><progress aria-label=${t("plot.progress")} value=${session.status.progress || nothing}></progress></div>`}
    ${result && needsData ? html`<div class="actions">${button(t("dialog.download", { file: "localbayes-data.csv" }), saveData)}<span class="note">${t("export.data.help")}</span></div>` : nothing}
  `;
  choose({});
  openDialog(session, { title: t("export.open"), body, closed: () => latest++ });
}
