// When to save: in a pause, never in a drag, and before the page goes.

/** Milliseconds without an edit. */
const PAUSE = 400;

export class Autosave {
  #timer = 0;
  #isDue = false;
  #isPressed = false;

  constructor(
    element: HTMLElement,
    readonly save: () => void,
  ) {
    for (const type of ["change", "viewchange"]) element.addEventListener(type, () => this.#schedule());
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
      addEventListener(type, (event) => (this.#isPressed = event.buttons !== 0), true);
    // Desktops give the first of these in good time. Phones give only the second.
    addEventListener("beforeunload", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
  }

  flush(): void {
    if (!this.#isDue) return;
    this.cancel();
    this.save();
  }

  cancel(): void {
    this.#isDue = false;
    clearTimeout(this.#timer);
  }

  #schedule(): void {
    this.cancel();
    this.#isDue = true;
    this.#timer = setTimeout(() => (this.#isPressed ? this.#schedule() : this.flush()), PAUSE);
  }
}
