// The dialog that shows how a table was understood, before it replaces the data.

import { html, nothing, type TemplateResult } from "lit";
import type { ColumnPreview, Notes, Preview } from "#wasm";
import { closeDialog, openDialog } from "../controls/dialog.ts";
import type { Session } from "../controls/session.ts";
import { counted, messageOf, type Translate } from "../controls/text.ts";
import { button, select } from "../controls/widgets.ts";
import { ENCODINGS, EncodingError } from "./decode.ts";
import { Importer, type ImportOptions, omissions, type Roles } from "./importer.ts";
import { readingMenus } from "./reading-menus.ts";

const ROLES: (keyof Roles)[] = ["x", "y", "x2", "weight"];
/** Later columns are previewed only once they are chosen. */
const PREVIEW_COLUMNS = 30;
/** A longer text would make a text box slow. */
const LONGEST_EDITABLE = 1_000_000;
/** The answers to bytes that are not valid. The Encoding menu has more. */
const LIKELY_ENCODINGS = ["western", "central", "cyrillic"] as const;

/** What has been typed stays until it is plotted, even if the dialog is closed. */
function draft(): { text: string; warnOfLoss(event: Event): void } {
  const typed = { text: "", warnOfLoss: (event: Event) => typed.text.trim() && event.preventDefault() };
  return typed;
}

export function importButton(session: Session): unknown {
  if (!session.shows("examples")) return nothing;
  const { t } = session;
  return button(
    t("import.open"),
    () => askForTable(session),
    session.isLocked("examples"),
    t("import.open.help"),
  );
}

/** `options` are those that were chosen for the text before the reader came back to it. */
function askForTable(session: Session, options?: ImportOptions): void {
  const { t, isStandalone } = session;
  const typed = session.state(draft);
  const edited = ({ target }: Event): void => {
    typed.text = (target as HTMLTextAreaElement).value;
    if (isStandalone) addEventListener("beforeunload", typed.warnOfLoss);
  };
  const chosen = ({ target }: Event): void => {
    const [file] = (target as HTMLInputElement).files ?? [];
    if (file) importFrom(session, file);
  };
  const query = <T extends Element>(selector: string): T => session.host.app.querySelector(selector) as T;
  const body = (): TemplateResult => html`
    <div class="drop-zone">
      <button type="button" class="primary" ?autofocus=${!options} @click=${() => query<HTMLInputElement>(".drop-zone input").click()}>${t("import.choose")}</button>
      <input type="file" hidden @change=${chosen} />
      <p>${t("import.drop")}</p>
      <small>${t(isStandalone ? "import.formatsWithExcel" : "import.formats")} ${t("import.private")}</small>
    </div>
    <textarea class="typed-table" rows=${options ? 12 : 5} ?autofocus=${!!options} .value=${typed.text} @input=${edited} spellcheck="false" aria-label=${t("import.type")} placeholder=${t("import.type")}></textarea>
  `;
  const next = (): void => importFrom(session, typed.text, options);
  openDialog(session, { title: t("import.open"), body, footer: () => button(t("import.next"), next) });
}

/** Opens a table, a scene or a lesson, from a file or from text. */
export function importFrom(session: Session, source: File | string, options: ImportOptions = {}): void {
  const { t } = session;
  const typed = session.state(draft);
  const importer = new Importer(session, options, {
    ready: () => focusOnPlot(session),
    finished: () => {
      if (source === typed.text) typed.text = "";
      closeDialog(session);
    },
  });
  openDialog(session, {
    title: typeof source === "string" ? t("import.pasted") : source.name,
    body: () => html`<div class="import">
      <div class="import-result">
        ${problem(importer)} ${unsavedFormulas(importer)} ${columnMenus(importer)}
        ${importer.preview ? contents(importer, importer.preview) : firstLines(importer)}
      </div>
      ${readingMenus(importer)}
    </div>`,
    footer: () => footer(importer),
    closed: () => importer.release(),
  });
  importer.open(source);
}

/** Lets Enter accept the table, unless the reader is in the middle of changing a setting. */
function focusOnPlot(session: Session): void {
  session.drawNow();
  const { app } = session.host;
  if (!app.querySelector("dialog select:focus"))
    app.querySelector<HTMLElement>("dialog footer .primary")?.focus();
}

function footer(importer: Importer): TemplateResult {
  const { session, progress, outcome } = importer;
  const { t } = session;
  return html`
    ${editButton(importer)}
    ${progress === undefined ? nothing : html`<progress aria-label=${t("import.progress")} value=${progress || nothing}></progress>`}
    ${button(t("import.cancel"), () => closeDialog(session))}
    <button type="button" class="primary" ?disabled=${!outcome || progress !== undefined} @click=${() => importer.load()}>
      ${outcome ? counted(t, "import.plot", outcome.points) : t("import.plot.none")}
    </button>
  `;
}

function editButton({ session, kind, sheets, options }: Importer): unknown {
  const { text, isCut } = sheets.at(0) ?? {};
  if (kind === "workbook" || text === undefined || isCut || text.length > LONGEST_EDITABLE) return nothing;
  const edit = (): void => {
    session.state(draft).text = text;
    askForTable(session, { ...options, encoding: undefined });
  };
  return html`<button type="button" class="import-edit" @click=${edit}>${session.t("import.edit")}</button>`;
}

function problem(importer: Importer): unknown {
  const { problem } = importer;
  if (!problem) return nothing;
  const { t } = importer.session;
  const ask = (text: string, answers: { label: string; options: ImportOptions }[]): unknown =>
    html`<p role="alert"><b>${text}</b></p>
      <div class="actions">${answers.map(({ label, options }) => button(label, () => importer.change(options)))}</div>`;
  if (problem.question) return ask(problem.question.text, problem.question.answers);
  if (problem instanceof EncodingError) {
    const answers = LIKELY_ENCODINGS.map((name) => ({
      label: t(`import.encoding.${name}`),
      options: { encoding: ENCODINGS[name] },
    }));
    return ask(`${problem.message} ${t("import.whichEncoding")}`, answers);
  }
  return html`<div role="alert"><p class="refusal">${messageOf(problem)}</p><small>${t("import.unchanged")}</small></div>`;
}

function unsavedFormulas({ session, sheets, sheet }: Importer): unknown {
  const { length: count, 0: cell } = sheets[sheet]?.unsaved ?? [];
  if (count === 0) return nothing;
  const { t } = session;
  return html`<p class="refusal" role="status">${t(count === 1 ? "import.unsaved.one" : "import.unsaved", { count, cell })}</p>`;
}

function columnMenus(importer: Importer): unknown {
  const { session, sheets, preview } = importer;
  if (!preview && sheets.length < 2) return nothing;
  const { t } = session;
  const columns = (preview?.columns ?? []).map(({ name }): [string, string] => [name, name]);
  const roleMenu = (role: keyof Roles): unknown => {
    const chosen = importer.roles[role];
    const unused: [undefined, string] = [
      undefined,
      t(role === "x" && importer.outcome ? "import.rowNumber" : "import.none"),
    ];
    const isOptional = role === "x2" || role === "weight" || !chosen;
    const choices = isOptional ? [unused, ...columns] : columns;
    return select<string | undefined>(t(`import.${role}`), choices, chosen, (name) =>
      importer.assign(role, name),
    );
  };
  const sheetNames = sheets.map(({ name = "" }, index): [number, string] => [index, name]);
  return html`<div class="import-settings">
    ${sheets.length > 1 ? html`<div class="import-sheet">${select(t("import.sheet"), sheetNames, importer.sheet, (sheet) => importer.turnTo(sheet))}</div>` : nothing}
    ${preview ? ROLES.map(roleMenu) : nothing}
  </div>
  ${preview ? html`<p class="note">${t("import.weight.help")}</p>` : nothing}`;
}

/** Without a table to show, the start of the text helps to choose the options. */
function firstLines({ session, kind, problem, sheets, sheet }: Importer): unknown {
  const start =
    kind && problem && !(problem instanceof EncodingError) && sheets[sheet].text.slice(0, 2000).trimEnd();
  if (!start) return nothing;
  const lines = start.split(/\r\n?|\n/, 8);
  return html`<ol class="import-lines" tabindex="0" aria-label=${session.t("import.lines")}>
    ${lines.map((line) => html`<li>${line}</li>`)}
  </ol>`;
}

function contents(importer: Importer, preview: Preview): TemplateResult {
  const { t } = importer.session;
  const roleOf = ({ name }: ColumnPreview): keyof Roles | undefined =>
    ROLES.find((role) => importer.roles[role] === name);
  const columns = preview.columns.filter((column, index) => index < PREVIEW_COLUMNS || roleOf(column));
  const heading = (column: ColumnPreview): unknown => {
    const role = roleOf(column);
    return html`<th scope="col" title=${column.name} class=${role ? "chosen" : ""}><small>${role && t(`import.${role}`)}</small><span>${column.name}</span></th>`;
  };
  const row = (_: string, index: number): unknown =>
    html`<tr>${columns.map((column) => html`<td class=${roleOf(column) ? "chosen" : ""}>${column.cells[index]}</td>`)}</tr>`;
  const names = preview.textColumns.slice(0, PREVIEW_COLUMNS).join(", ");
  return html`
    <div class="import-preview" role="group" tabindex="0" aria-label=${t("import.preview")}>
      <table><thead><tr>${columns.map(heading)}</tr></thead><tbody>${columns[0].cells.map(row)}</tbody></table>
    </div>
    <p class="note">${counted(t, "import.rows", preview.rows)} ${names && t("import.textColumns", { names })}</p>
    ${importer.outcome ? leftOut(t, omissions(preview, importer.outcome)) : nothing}
  `;
}

function leftOut(t: Translate, { first, count }: Notes): unknown {
  if (count === 0) return nothing;
  return html`<details class="left-out" ?open=${count <= 5}>
    <summary>${counted(t, "import.leftOut", count)}</summary>
    <ul tabindex="0">
      ${first.map((note) => html`<li>${t("import.line", { ...note })}</li>`)}
      ${count > first.length ? html`<li>…</li>` : nothing}
    </ul>
  </details>`;
}
