// One import, from a file or pasted text to a new scene. Nothing changes until its last step.

import {
  type ChoiceOutcome,
  checkTableSize,
  type Editor,
  type Note,
  type Notes,
  type Preview,
  type ReadOptions,
  Scene,
  type Table,
} from "#wasm";
import { isLessonText } from "../api/lesson.ts";
import { toLongText } from "../api/long-text.ts";
import { nextTask } from "../api/next-task.ts";
import { fitted } from "../api/scene.ts";
import { openTable, type TableError } from "../api/table.ts";
import type { Session } from "../controls/session.ts";
import { decode, statedEncoding } from "./decode.ts";
import { type Sheet, sheetsOf } from "./workbook.ts";

const PREVIEW_ROWS = 5;
const SPREADSHEET = /\.(xls[xmb]?|ods|numbers)$/i;

/** The name of the column that plays each role. */
export type Roles = Partial<Record<"x" | "x2" | "y" | "weight", string>>;

/** What the reader has said about a file. The rest is guessed. */
export type ImportOptions = ReadOptions & { encoding?: string };

export class Importer {
  /** Unknown until the source is loaded. It stays so for a scene or a lesson, which have no options. */
  kind: "text" | "file" | "workbook" | undefined;
  /** Only a workbook has several. A file has none until it is decoded. */
  sheets: Sheet[] = [];
  sheet = 0;
  roles: Roles = {};
  /** While work is under way: the fraction done, or 0 if that is unknown. */
  progress: number | undefined;
  problem: TableError | undefined;
  preview: Preview | undefined;
  outcome: ChoiceOutcome | undefined;

  #bytes: Uint8Array | undefined;
  #table: Table | undefined;
  #hasAssignedRoles = false;
  #work = new AbortController();

  constructor(
    readonly session: Session,
    public options: ImportOptions,
    /** Called when a table is ready to load, and when the data have been replaced. */
    readonly on: { ready(): void; finished(): void },
  ) {}

  /** What the last reading took for each option. */
  get guesses(): ImportOptions {
    const { guesses } = this.preview ?? this.problem ?? {};
    return { ...guesses, encoding: this.#bytes && statedEncoding(this.#bytes) };
  }

  open(source: File | string): Promise<void> {
    return this.#attempt(async (signal) => {
      if (typeof source === "string") {
        [this.sheets, this.kind] = [[{ text: source }], "text"];
      } else if (SPREADSHEET.test(source.name)) {
        [this.sheets, this.kind] = [await sheetsOf(this.session, source), "workbook"];
      } else {
        checkTableSize(source.size);
        [this.#bytes, this.kind] = [new Uint8Array(await source.arrayBuffer()), "file"];
      }
      signal.throwIfAborted();
      await this.#read();
    });
  }

  /** Reads the table again, with some options changed. */
  change(options: ImportOptions): Promise<void> {
    this.options = { ...this.options, ...options };
    return this.#read();
  }

  /** What was said of one sheet need not hold for the next. */
  turnTo(sheet: number): Promise<void> {
    [this.sheet, this.options] = [sheet, {}];
    return this.#read();
  }

  /** Gives a role to a column. If the column had another role, the two change places. */
  assign(role: keyof Roles, name: string | undefined): Promise<void> {
    for (const other of Object.keys(this.roles) as (keyof Roles)[]) {
      if (name && this.roles[other] === name) this.roles[other] = this.roles[role];
    }
    this.roles[role] = name;
    this.#hasAssignedRoles = true;
    return this.#table ? this.#attempt(async () => this.#choose()) : this.#read();
  }

  /** Replaces the data, in a step that can be undone. */
  load(): Promise<void> {
    return this.#attempt(async (signal) => {
      // Reading the table has had the present task.
      await nextTask();
      if (signal.aborted || !this.#table) return;
      const scene = await this.#inTurn(Scene.fromTable(this.#table, choiceOf(this.roles)));
      if (signal.aborted) return scene.free();
      this.#replaceWork((editor) => editor.importData(scene));
    });
  }

  /** Stops any work, and gives the table's memory back. */
  release(): void {
    this.#work.abort();
    this.#table?.free();
    this.#table = undefined;
  }

  /** The last preview stays on show until there is a new one, or a problem. */
  async #read(): Promise<void> {
    this.release();
    await this.#attempt(async (signal) => {
      try {
        const { encoding, ...options } = this.options;
        const pieces = this.#bytes
          ? await decode(this.#bytes, this.session.t, encoding)
          : [this.sheets[this.sheet].text];
        signal.throwIfAborted();
        const [text] = pieces;
        if (this.#bytes) this.sheets = [{ text, isCut: pieces.length > 1 }];
        if (isLessonText(text) || isScene(text)) return await this.#openDocument(pieces, signal);
        const onProgress = (fraction: number): void => this.#show(fraction);
        const table = await openTable(pieces, options, {
          isSheet: this.kind === "workbook",
          onProgress,
          signal,
        });
        if (signal.aborted) return table.free();
        this.#table = table;
      } catch (error) {
        if (!signal.aborted) this.preview = this.outcome = undefined;
        throw error;
      }
      this.preview = JSON.parse(this.#table.preview(PREVIEW_ROWS));
      const areAllThere = Object.values(this.roles).every((name) => !name || this.#hasColumn(name));
      if (!(this.#hasAssignedRoles && areAllThere)) [this.roles, this.#hasAssignedRoles] = [{}, false];
      this.#choose();
      // Showing the preview is work enough for a task of its own.
      await nextTask();
    });
    if (this.outcome && this.progress === undefined) this.on.ready();
  }

  async #openDocument(pieces: string[], signal: AbortSignal): Promise<void> {
    this.kind = undefined;
    if (isLessonText(pieces[0])) {
      this.session.player.open(pieces.join(""));
      this.#finish();
    } else {
      const scene = await this.#inTurn(Scene.read(await toLongText(pieces)));
      if (signal.aborted) return scene.free();
      this.#replaceWork((editor) => editor.load(scene));
    }
  }

  /** Gives `scene` back once it is fitted, and no earlier one is left to open over it. */
  async #inTurn(scene: Scene): Promise<Scene> {
    await fitted(scene);
    await this.session.opened();
    return scene;
  }

  #hasColumn(name: string): boolean {
    return !!this.preview?.columns.some((column) => column.name === name);
  }

  #choose(): void {
    this.outcome = undefined;
    if (!this.#table) return;
    const outcome: ChoiceOutcome = JSON.parse(this.#table.outcome(choiceOf(this.roles)));
    const [x, x2] = outcome.x.filter((name) => this.#hasColumn(name));
    this.roles = { x, x2, y: outcome.y, weight: outcome.weight ?? undefined };
    this.outcome = outcome;
  }

  /** `action` may return a refusal. A lesson is left first, because its scenes are not kept. */
  #replaceWork(action: (editor: Editor) => unknown): void {
    const { player } = this.session;
    if (player.mayLeave) player.leave();
    const refusal = this.session.call(action);
    if (refusal) throw new Error(String(refusal));
    this.#finish();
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
