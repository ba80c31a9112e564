// Follows the host page's colours. CSS decides them; the canvas is told the result.

import type { Theme } from "#wasm";
import palette from "../../src/plot/palette.json" with { type: "json" };

/** The inks that figures use, in the order that `Theme` wants. */
const INKS = Object.keys(palette.light);

/** Each colour as a custom property that a host can override with `--localbayes-…`. */
export const PALETTE_CSS = Object.entries(palette)
  .map(([scheme, colours]) => {
    const rules = Object.entries(colours).map(
      ([name, value]) => `--${name}:var(--localbayes-${name},${value})`,
    );
    return `.${scheme}{color-scheme:${scheme};${rules.join(";")}}`;
  })
  .join("");

/**
 * Watches the colours around `app`. No event reports a new inherited colour, but a short transition on it
 * does. That runs only while the element is displayed, so a short animation reports its return.
 */
export function watchTheme(app: HTMLElement, changed: (theme: Theme) => void, signal: AbortSignal): void {
  const hostProbe = probe("host-text");
  const inkProbes = INKS.map(probe);
  app.before(hostProbe);
  app.prepend(...inkProbes);

  const update = (): void => {
    const [red, green, blue] = rgbOf(hostProbe);
    const isDark = 0.3 * red + 0.6 * green + 0.1 * blue > 140;
    app.classList.toggle("dark", isDark);
    app.classList.toggle("light", !isDark);
    changed({ inks: inkProbes.map(rgbOf) as Theme["inks"], font: getComputedStyle(app).fontFamily });
  };
  for (const element of [hostProbe, ...inkProbes]) {
    element.addEventListener("transitionend", update);
    signal.addEventListener("abort", () => element.remove());
  }
  hostProbe.addEventListener("animationend", update);
  update();
}

/** Mixing makes the browser give a colour of any syntax as `color(srgb red green blue)`. */
function probe(property: string): HTMLElement {
  const element = document.createElement("span");
  element.className = "probe";
  element.style.color = `color-mix(in srgb, var(--${property}) 100%, red)`;
  return element;
}

function rgbOf(element: HTMLElement): number[] {
  const parts = getComputedStyle(element).color.split(" ");
  return [1, 2, 3].map((i) => Math.round(255 * Math.max(0, Math.min(1, Number.parseFloat(parts[i]) || 0))));
}
