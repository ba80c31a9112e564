// One import, from a file or pasted text to a new scene. Nothing changes until its last step.

import {
  type ChoiceOutcome,
  type Note,
  type Notes,
  type Preview,
  type ReadOptions,
  Scene,
  type Table,
} from "#wasm";
import { isLessonText } from "../api/lesson.ts";
import { openTable, type TableError, textOf } from "../api/table.ts";
import type { Session } from "../controls/session.ts";
import { type Sheet, sheetsOf } from "./workbook.ts";

const PREVIEW_ROWS = 5;
const SPREADSHEET = /\.(xls[xmb]?|ods|numbers)$/i;

/** The name of the column that plays each role. */
export type Roles = Partial<Record<"x" | "x2" | "y" | "weight", string>>;

export class Importer {
  sheets: Sheet[] = [];
  sheet = 0;
  options: ReadOptions = {};
  roles: Roles = {};
  /** While work is under way: the fraction done, or 0 if that is unknown. */
  progress: number | undefined;
  problem: TableError | undefined;
  preview: Preview | undefined;
  outcome: ChoiceOutcome | undefined;

  #table: Table | undefined;
  #work = new AbortController();

  constructor(
    readonly session: Session,
    /** Called when a table is ready to load, and when the data have been replaced. */
    readonly on: { ready(): void; finished(): void },
  ) {}

  open(source: File | string): Promise<void> {
    return this.#attempt(async (signal) => {
      const isWorkbook = typeof source !== "string" && SPREADSHEET.test(source.name);
      const sheets = isWorkbook
        ? await sheetsOf(this.session, source)
        : [{ name: "", text: typeof source === "string" ? source : await textOf(source) }];
      signal.throwIfAborted();
      if (isLessonText(sheets[0].text)) {
        this.session.player.open(sheets[0].text);
        return this.#finish();
      }
      if (isScene(sheets[0].text)) {
        const scene = Scene.open(sheets[0].text);
        this.session.call((editor) => editor.load(scene));
        return this.#finish();
      }
      this.sheets = sheets;
      await this.read(isWorkbook ? { decimal: "point" } : {});
    });
  }

  /** Reads a sheet afresh, and chooses its columns. */
  async read(options: ReadOptions, sheet = this.sheet): Promise<void> {
    this.release();
    Object.assign(this, { options, sheet, roles: {}, preview: undefined, outcome: undefined });
    await this.#attempt(async (signal) => {
      const onProgress = (fraction: number): void => this.#show(fraction);
      const table = await openTable(this.sheets[sheet].text, options, { onProgress, signal });
      if (signal.aborted) return table.free();
      this.#table = table;
      this.preview = JSON.parse(this.#table.preview(PREVIEW_ROWS));
      this.#choose();
    });
    if (this.outcome) this.on.ready();
  }

  /** Gives a role to a column. If the column had another role, the two change places. */
  assign(role: keyof Roles, name: string | undefined): Promise<void> {
    for (const other of Object.keys(this.roles) as (keyof Roles)[]) {
      if (name && this.roles[other] === name) this.roles[other] = this.roles[role];
    }
    this.roles[role] = name;
    return this.#attempt(async () => this.#choose());
  }

  /** Replaces the data, in a step that can be undone. */
  load(): Promise<void> {
    return this.#attempt(async (signal) => {
      // The fit holds the page for a moment, so let the bar be painted first.
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      if (signal.aborted || !this.#table) return;
      const scene = Scene.fromTable(this.#table, choiceOf(this.roles));
      this.session.call((editor) => editor.loadData(scene));
      this.#finish();
    });
  }

  /** Stops any work, and gives the table's memory back. */
  release(): void {
    this.#work.abort();
    this.#table?.free();
    this.#table = undefined;
  }

  #choose(): void {
    this.outcome = undefined;
    if (!this.#table) return;
    const outcome: ChoiceOutcome = JSON.parse(this.#table.outcome(choiceOf(this.roles)));
    const [x, x2] = outcome.x.filter((name) => this.preview?.columns.some((column) => column.name === name));
    this.roles = { ...this.roles, x, x2, y: outcome.y };
    this.outcome = outcome;
  }

  #finish(): void {
    this.session.notify(undefined);
    this.on.finished();
  }

  #show(progress: number | undefined): void {
    this.progress = progress;
    this.session.refresh();
  }

  /** Starts `work` in place of any other. */
  async #attempt(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    this.problem = undefined;
    this.#show(0);
    await work(signal).catch((error) => {
      if (!signal.aborted) this.problem = error;
    });
    if (!signal.aborted) this.#show(undefined);
  }
}

/** Whether text is a scene's JSON, or a link to a scene. */
export function isScene(text: string): boolean {
  return /^\s*(\{|(\S*#)?scene=)/.test(text.slice(0, 2000));
}

/** A `ColumnChoice` as JSON. */
export function choiceOf({ x, x2, y, weight }: Roles): string {
  return JSON.stringify({ x: [x, x2].filter(Boolean), y, weight });
}

/** Every line that gives no point, in the file's order. */
export function omissions({ skipped, unreadable }: Preview, { leftOut }: ChoiceOutcome): Notes {
  const explained = ({ line, reason }: Note): Note => {
    const cause = unreadable.first.find((note) => note.line === line);
    return { line, reason: cause ? `${reason}; ${cause.reason}` : reason };
  };
  const first = [...skipped.first, ...leftOut.first.map(explained)].sort((a, b) => a.line - b.line);
  return { first: first.slice(0, 1000), count: skipped.count + leftOut.count };
}
