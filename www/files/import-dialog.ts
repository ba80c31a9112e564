// The dialog that shows how a table was understood, before it replaces the data.

import { html, nothing, type TemplateResult } from "lit";
import type { ColumnPreview, Notes, Preview } from "#wasm";
import { closeDialog, openDialog } from "../controls/dialog.ts";
import type { Session } from "../controls/session.ts";
import { counted, messageOf, type Translate } from "../controls/text.ts";
import { button, select } from "../controls/widgets.ts";
import { Importer, omissions, type Roles } from "./importer.ts";

const ROLES: (keyof Roles)[] = ["x", "y", "x2", "weight"];
/** Later columns are previewed only once they are chosen. */
const PREVIEW_COLUMNS = 30;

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

function askForTable(session: Session): void {
  const { t, isStandalone } = session;
  const chosen = ({ target }: Event): void => {
    const [file] = (target as HTMLInputElement).files ?? [];
    if (file) importFrom(session, file);
  };
  const query = <T extends Element>(selector: string): T => session.host.app.querySelector(selector) as T;
  const body = (): TemplateResult => html`
    <div class="drop-zone">
      <button type="button" class="primary" autofocus @click=${() => query<HTMLInputElement>(".drop-zone input").click()}>${t("import.choose")}</button>
      <input type="file" hidden @change=${chosen} />
      <p>${t("import.drop")}</p>
      <small>${t(isStandalone ? "import.formatsWithExcel" : "import.formats")} ${t("import.private")}</small>
    </div>
    <textarea class="typed-table" rows="5" spellcheck="false" aria-label=${t("import.type")} placeholder=${t("import.type")}></textarea>
  `;
  const next = (): void => importFrom(session, query<HTMLTextAreaElement>(".typed-table").value);
  openDialog(session, { title: t("import.open"), body, footer: () => button(t("import.next"), next) });
}

/** Opens a table or a scene, from a file or from text. */
export function importFrom(session: Session, source: File | string): void {
  const { t } = session;
  const importer = new Importer(session, {
    ready: () => focusOnPlot(session),
    finished: () => closeDialog(session),
  });
  openDialog(session, {
    title: typeof source === "string" ? t("import.pasted") : source.name,
    body: () => [
      problem(importer),
      settings(importer),
      importer.preview ? contents(importer, importer.preview) : nothing,
    ],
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
    ${progress === undefined ? nothing : html`<progress aria-label=${t("import.progress")} value=${progress || nothing}></progress>`}
    ${button(t("import.cancel"), () => closeDialog(session))}
    <button type="button" class="primary" ?disabled=${!outcome || progress !== undefined} @click=${() => importer.load()}>
      ${outcome ? counted(t, "import.plot", outcome.points) : t("import.plot.none")}
    </button>
  `;
}

function problem(importer: Importer): unknown {
  const { problem, session } = importer;
  if (!problem) return nothing;
  if (!problem.question) {
    return html`<div role="alert"><p class="refusal">${messageOf(problem)}</p><small>${session.t("import.unchanged")}</small></div>`;
  }
  const { text, answers } = problem.question;
  return html`<p role="alert"><b>${text}</b></p>
    <div class="actions">${answers.map(({ label, options }) => button(label, () => importer.read(options)))}</div>`;
}

function settings(importer: Importer): unknown {
  const { session, sheets, options, preview } = importer;
  if (sheets.length === 0) return nothing;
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
  const sheetNames = sheets.map(({ name }, index): [number, string] => [index, name]);
  const headers: [boolean | undefined, string][] = [
    [undefined, t("import.header.detect")],
    [true, t("import.header.names")],
    [false, t("import.header.data")],
  ];
  return html`<div class="import-settings">
    ${sheets.length > 1 ? select(t("import.sheet"), sheetNames, importer.sheet, (sheet) => importer.read({ decimal: options.decimal }, sheet)) : nothing}
    ${preview ? ROLES.map(roleMenu) : nothing}
    ${select(t("import.header"), headers, options.header ?? undefined, (header) => importer.read({ ...options, header }))}
  </div>
  ${preview ? html`<p class="note">${t("import.weight.help")}</p>` : nothing}`;
}

function contents(importer: Importer, preview: Preview): TemplateResult {
  const { t } = importer.session;
  const roleOf = ({ name }: ColumnPreview): keyof Roles | undefined =>
    ROLES.find((role) => importer.roles[role] === name);
  const columns = preview.columns.filter((column, index) => index < PREVIEW_COLUMNS || roleOf(column));
  const heading = (column: ColumnPreview): unknown => {
    const role = roleOf(column);
    return html`<th scope="col" title=${column.name} class=${role ? "chosen" : ""}><small>${role && t(`import.${role}`)}</small>${column.name}</th>`;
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
