// Follows the pieces of work in the element, stores each one, and knows which are not stored yet.

import type { Editor, PackedScene } from "#wasm";
import { nextTask } from "../api/next-task.ts";
import type { SaveFailure } from "../api/saved-work.ts";
import { Autosave } from "./autosave.ts";
import { blocksOf, type Identity, isExample, isWork, newIdentity, type Piece, surplus } from "./piece.ts";
import * as store from "./store.ts";

/** How many pieces of work are kept, and as many spare records. */
const MOST_KEPT = 50;
/** The milliseconds between attempts on a full storage, which double. Deleted work takes a while to leave the disk. */
const RETRY = { first: 1000, longest: 60_000 };

/** One of the editor's pieces. */
class Tracked {
  /** How many loads and edits it has had on this page, and how many of them would outlive the page. */
  changes = 0;
  safeChanges = 0;

  constructor(
    readonly identity: Identity,
    /** The names of those of its blocks that are in the store. */
    public blocks: string[] = [],
  ) {}

  get isUnsaved(): boolean {
    return this.changes > this.safeChanges;
  }
}

/** It fires `change` whenever one of its public members may have. */
export class Keeper extends EventTarget {
  failure: SaveFailure | undefined;
  /** The id of the last stored record that this tab showed. */
  storedId: string | undefined;
  /** How many edits and loads there have been on this page. */
  editCount = 0;

  #editor: Editor | undefined;
  /** By the editor's number for each. */
  #tracked = new Map<number, Tracked>();
  #current = new Tracked(newIdentity());
  /** The piece that the page is about to show. Without one, a new piece is the reader's doing. */
  #expected: Tracked | undefined = this.#current;
  #persistence: unknown;
  #retry = { timer: 0, delay: RETRY.first };
  readonly #autosave = new Autosave((isLeaving) => this.#attempt(isLeaving));

  constructor(element: HTMLElement) {
    super();
    element.addEventListener("change", () => this.#catchUp());
    element.addEventListener("viewchange", () => this.#autosave.schedule());
    window.onbeforeunload = () => this.isUnsaved || undefined;
  }

  /** The piece on show. */
  get piece(): Identity {
    return this.#current.identity;
  }

  /** Whether closing the page would lose any work. */
  get isUnsaved(): boolean {
    return [...this.#tracked.values()].some((piece) => piece.isUnsaved);
  }

  /** Whether a reload would bring back the piece on show, with all its edits. */
  get isStored(): boolean {
    return this.storedId === this.piece.id && !this.#current.isUnsaved;
  }

  /** If the piece on show is homework, the fragment of a link to it as it is now. */
  get homeworkLink(): string | undefined {
    return this.#editor?.homeworkLink();
  }

  follow(editor: Editor, isChosen: boolean): void {
    // What stands in for a piece that would not open must not be saved as that piece.
    if (!isChosen) this.#expected &&= new Tracked(newIdentity());
    this.#editor = editor;
    this.#catchUp();
  }

  /** Keeps the scene that `show` loads as `identity`. If it comes from the store, `source` is its record. */
  async expect(identity: Identity, show: () => boolean | Promise<boolean>, source?: Piece): Promise<boolean> {
    const before = this.#expected;
    this.#expected = new Tracked(identity, source && blocksOf(source));
    this.storedId = source?.id ?? this.storedId;
    const isShown = await show();
    if (!isShown) this.#expected = before;
    return isShown;
  }

  /** Stores the piece on show, and any that was left before it could be stored. */
  save(): Promise<void> {
    this.#retry.delay = RETRY.first;
    return this.#attempt();
  }

  async #attempt(isLeaving = false): Promise<void> {
    const due = [...this.#tracked].filter(([, piece]) => piece === this.#current || piece.isUnsaved);
    const write = () => Promise.all(due.map(([number, piece]) => this.#write(number, piece, isLeaving)));
    const tidy = (mostSpare: number) => store.remove((all) => surplus(all, MOST_KEPT, mostSpare));
    try {
      // Spare records may be all that fills the storage.
      await write().catch(() => tidy(0).then(write));
      this.failure = undefined;
      await tidy(MOST_KEPT);
    } catch {
      // A lack of room has several errors, even within one browser.
      const cause = await store.list().then(
        () => "full" as const,
        () => "forbidden" as const,
      );
      this.failure = this.isUnsaved ? cause : undefined;
      await store.close();
    }
    this.#planRetry();
    this.dispatchEvent(new Event("change"));
  }

  #planRetry(): void {
    const { timer, delay } = this.#retry;
    clearTimeout(timer);
    if (this.failure !== "full") return;
    this.#retry = {
      timer: setTimeout(() => this.#autosave.schedule(), delay),
      delay: Math.min(2 * delay, RETRY.longest),
    };
  }

  #catchUp(): void {
    if (!this.#editor) return;
    const [number, editCount] = [this.#editor.pieceNumber(), this.#editor.editCount()];
    const piece = this.#tracked.get(number) ?? this.#expected ?? new Tracked(newIdentity());
    const isEdit = piece === this.#current && this.#tracked.has(number);
    // A lesson's steps have editors of their own.
    if (isEdit && editCount === this.editCount) return;

    const { identity } = piece;
    if (isEdit) identity.edits[identity.id] = (identity.edits[identity.id] ?? 0) + 1;
    if (piece === this.#expected) this.#expected = undefined;
    else [identity.usedAt, piece.changes] = [Date.now(), piece.changes + 1];
    this.#tracked.set(number, piece);
    [this.#current, this.editCount] = [piece, editCount];
    if (isEdit) this.#autosave.schedule();
    // Loading a million points has used up the present task.
    else nextTask().then(() => this.save());
    this.dispatchEvent(new Event("change"));
  }

  async #write(number: number, tracked: Tracked, isLeaving: boolean): Promise<void> {
    const fresh: store.Blocks = new Map();
    const packed = this.#editor?.pack(number, new Set(tracked.blocks), fresh);
    if (!packed) return void this.#tracked.delete(number);
    const [origin, latest]: PackedScene[] = JSON.parse(packed);
    const piece = { ...structuredClone(tracked.identity), savedAt: Date.now(), origin, latest };
    const { changes } = tracked;
    if (!isWork(piece)) tracked.safeChanges = changes;

    const isWhole = await store.write(piece, fresh, isLeaving);
    tracked.blocks = isWhole ? blocksOf(piece) : [];
    if (!isWhole) return this.#write(number, tracked, isLeaving);
    tracked.safeChanges = Math.max(tracked.safeChanges, changes);
    if (tracked === this.#current) this.storedId = piece.id;
    // Firefox asks the reader, who should not be troubled for playing with an example.
    if (changes && isWork(piece) && !isExample(piece)) this.#persistence ??= navigator.storage?.persist();
  }
}
