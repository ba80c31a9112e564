// When to save: in a pause, never in a drag, and before the page goes.

/** Milliseconds without an edit. */
const PAUSE = 400;

export class Autosave {
  #timer = 0;
  #isDue = false;
  #isPressed = false;

  constructor(readonly save: (isLeaving: boolean) => void) {
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
      addEventListener(type, (event) => (this.#isPressed = event.buttons !== 0), true);
    // Desktops give the first of these in good time. Phones give only the second.
    addEventListener("beforeunload", () => this.flush(true));
    document.addEventListener("visibilitychange", () => this.flush(true));
  }

  schedule(): void {
    clearTimeout(this.#timer);
    this.#isDue = true;
    this.#timer = setTimeout(() => (this.#isPressed ? this.schedule() : this.flush(false)), PAUSE);
  }

  flush(isLeaving: boolean): void {
    if (!this.#isDue) return;
    this.#isDue = false;
    clearTimeout(this.#timer);
    this.save(isLeaving);
  }
}
