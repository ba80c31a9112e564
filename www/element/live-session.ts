// One running editor: it forwards actions to Rust, and draws a frame when something has changed.

import {
  type Command,
  type Control,
  Editor,
  type Finished,
  type Readout,
  type Scene,
  type Status,
  type ViewChange,
} from "#wasm";
import { fitted } from "../api/scene.ts";
import { Canvases } from "../controls/canvases.ts";
import type { Host, Session } from "../controls/session.ts";
import { messageOf, type TextTable, type Translate, translator } from "../controls/text.ts";
import { Player } from "../lessons/player.ts";

/** The milliseconds of each frame that slow models may use while the reader is, and is not, editing. */
const BUDGET = { editing: 6, resting: 14 };

/** What a session needs of the element around it. */
interface Owner extends Host {
  render(session: LiveSession): void;
  /** WebAssembly has trapped, and the editor must not be used again. */
  fault(error: unknown): void;
}

export class LiveSession implements Session {
  readonly canvases = new Canvases(() => this.#drawResized());
  readonly player = new Player(this);
  editor: Editor;
  t!: Translate;
  theme = "";
  status!: Status;
  readout: Readout | null = null;
  /** A message for the reader that stays until it is dismissed. */
  message: { text: string; isError: boolean } | undefined;
  refusal: { place: string; cause: string } | undefined;

  #text = "";
  #state = new Map<() => unknown, unknown>();
  #frame = 0;
  /** The time of the browser's frame in which the figures were last drawn. */
  #drawnAt: unknown;
  #editCount = 0;
  #lastView = "";
  #lastStamp = "";
  #isVisible = false;
  #isClosed = false;
  #hasActed = false;
  #waiting: { needed: keyof Finished; resolve(): void }[] = [];
  /** Settles when the last scene that is being opened has been. */
  #opening: Promise<unknown> | undefined;

  constructor(
    /** The reader's own work, which no lesson touches. */
    readonly own: Editor,
    readonly host: Owner,
  ) {
    this.editor = own;
  }

  get isStandalone(): boolean {
    return this.host.element.hasAttribute("standalone");
  }

  get hasBeenEdited(): boolean {
    return this.#editCount > 0;
  }

  get isOpening(): boolean {
    return !!this.#opening;
  }

  state<T>(create: () => T): T {
    if (!this.#state.has(create)) this.#state.set(create, create());
    return this.#state.get(create) as T;
  }

  shows(control: Control): boolean {
    return !this.status.controls.hidden.includes(control);
  }

  isLocked(control: Control): boolean {
    return this.status.controls.locked.includes(control);
  }

  allows(control: Control): boolean {
    return this.shows(control) && !this.isLocked(control);
  }

  call<T>(action: (editor: Editor) => T): T | undefined {
    this.#hasActed = true;
    this.refresh();
    return this.#guard(() => {
      const result = action(this.editor);
      if (this.editor.editCount() !== this.#editCount) this.refusal = undefined;
      this.#announceEdit();
      return result;
    });
  }

  attempt(action: (editor: Editor) => string | undefined, place?: string): void {
    const cause = this.call(action);
    this.refusal = cause && place ? { place, cause } : undefined;
    if (cause && !place) this.report(cause);
  }

  run(command: Command, place?: string): void {
    this.attempt((editor) => editor.run(JSON.stringify(command)), place);
  }

  async open<T>(make: () => Scene, take: (editor: Editor, scene: Scene) => T): Promise<T | undefined> {
    const [editor, scene] = [this.editor, this.call(make)];
    if (!scene) return undefined;
    const opened = Promise.resolve(this.#opening)
      .then(() => fitted(scene))
      .then(
        () => this.#handOver(scene, editor, take),
        (error) => this.#fail(error),
      );
    const opening = Promise.allSettled([opened]).then(() => {
      if (this.#opening === opening) this.#opening = undefined;
      this.refresh();
    });
    this.#opening = opening;
    return opened;
  }

  /** Resolves once no scene is being opened. */
  async opened(): Promise<void> {
    while (this.#opening) await this.#opening;
  }

  finish(): void {
    this.call((editor) => editor.finish());
  }

  look(change: ViewChange): void {
    // A second key or click may read the view before the next frame brings a new status.
    Object.assign(this.status.view, change);
    this.run({ changeView: change });
  }

  notify(text: string | undefined, isError = false): void {
    this.message = text ? { text, isError } : undefined;
    this.refresh();
  }

  report(error: unknown): void {
    this.notify(messageOf(error), true);
  }

  setText(table: TextTable): void {
    this.t = translator(table);
    this.#text = JSON.stringify(table);
    this.call((editor) => editor.setText(this.#text));
  }

  setTheme(colours: object): void {
    this.theme = JSON.stringify(colours);
    this.call((editor) => editor.setTheme(this.theme));
  }

  followViewAttribute(): void {
    try {
      this.call((editor) => editor.keepOpen(this.host.element.getAttribute("view")));
    } catch (error) {
      this.report(error);
    }
  }

  setAside(scene: Scene | undefined): void {
    if (this.#isClosed) return;
    if (this.editor !== this.own) this.editor.free();
    this.editor = scene ? new Editor(scene) : this.own;
    this.editor.setText(this.#text);
    if (this.theme) this.editor.setTheme(this.theme);
    this.#editCount = this.editor.editCount();
    this.#lastView = "";
    this.refusal = undefined;
    this.notify(undefined);
    this.followViewAttribute();
  }

  setVisible(isVisible: boolean): void {
    this.#isVisible = isVisible;
    if (isVisible) this.refresh();
  }

  refresh(): void {
    if (this.#isClosed || !(this.#isVisible || this.#waiting.length)) return;
    this.#frame ||= requestAnimationFrame(() => this.drawNow());
  }

  drawn(needed: keyof Finished = "figures"): Promise<void> {
    return new Promise((resolve) => {
      if (this.#isClosed) return resolve();
      this.#waiting.push({ needed, resolve });
      this.refresh();
    });
  }

  drawNow(evenIfUnseen = false, budget = this.#hasActed ? BUDGET.editing : BUDGET.resting): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#drawnAt = document.timeline.currentTime;
    this.#guard(() => {
      this.editor.beginFrame(budget);
      this.#hasActed = false;
      const mayHaveMoved = this.status?.isAtRest || this.#waiting.length > 0;
      if (evenIfUnseen || this.#isVisible || this.#waiting.length) {
        this.canvases.drawEach(mayHaveMoved, (figure, canvas, scale) =>
          this.editor.draw(figure, canvas, scale),
        );
      }
      this.readout = JSON.parse(this.editor.readout());
      this.status = JSON.parse(this.editor.status());
      this.host.render(this);
      this.canvases.adopt(this.host.app);
      // A large sample arrives in a frame.
      this.#announceEdit();
      this.#announceInput();
      this.#announceView();
      if (this.#opening) return;
      // What was just rendered may have added a figure or resized one, and those who wait must see it drawn.
      if (this.#waiting.length && this.canvases.areInStep())
        this.#wake((needed) => this.status.finished[needed]);
      const hasJustStopped = this.status.isAtRest && !mayHaveMoved;
      if (this.status.progress != null || this.#waiting.length || hasJustStopped) this.refresh();
    });
  }

  close(): void {
    this.#isClosed = true;
    cancelAnimationFrame(this.#frame);
    this.canvases.close();
    this.#wake(() => true);
  }

  /** A frame that changes the layout is drawn twice, but has only the one budget. */
  #drawResized(): void {
    this.drawNow(false, this.#drawnAt === document.timeline.currentTime ? 0 : undefined);
  }

  /** Gives `scene` to the `editor` that it was made for. A lesson may have set that aside since, or be over. */
  #handOver<T>(scene: Scene, editor: Editor, take: (editor: Editor, scene: Scene) => T): T | undefined {
    if (this.#isClosed || ![this.own, this.editor].includes(editor)) return void scene.free();
    const isSetAside = editor !== this.editor;
    const result = this.call(() => take(editor, scene));
    if (isSetAside) this.#announce("change");
    return result;
  }

  #wake(isMet: (needed: keyof Finished) => boolean): void {
    const due = this.#waiting.filter(({ needed }) => isMet(needed));
    this.#waiting = this.#waiting.filter((waiter) => !due.includes(waiter));
    // Those who wait go on once this frame is painted.
    if (due.length) setTimeout(() => due.map(({ resolve }) => resolve()));
  }

  #announceEdit(): void {
    const count = this.editor.editCount();
    if (count === this.#editCount) return;
    this.#editCount = count;
    this.#announce("change");
  }

  #announceInput(): void {
    const before = this.#lastStamp;
    this.#lastStamp = this.editor.stamp();
    if (before && before !== this.#lastStamp) this.#announce("input");
  }

  #announceView(): void {
    if (!this.status.isAtRest) return;
    const [before, now] = [this.#lastView, JSON.stringify(this.status.view)];
    this.#lastView = now;
    if (before && before !== now) this.#announce("viewchange");
  }

  #announce(type: "change" | "input" | "viewchange"): void {
    this.host.element.dispatchEvent(new Event(type, { bubbles: true }));
  }

  #guard<T>(work: () => T): T | undefined {
    if (this.#isClosed) return undefined;
    try {
      return work();
    } catch (error) {
      return this.#fail(error);
    }
  }

  #fail(error: unknown): undefined {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    this.host.fault(error);
  }
}
