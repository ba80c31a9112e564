// Follows the host page's colours. CSS decides them; the canvas is told the result.

import type { Theme } from "#wasm";
import palette from "../../src/plot/palette.json" with { type: "json" };

/** The inks that figures use, in the order that `Theme` wants. */
const INKS = Object.keys(palette.light).filter((name) => name !== "error");

/** Each colour as a custom property that a host can override with `--localbayes-…`. */
export const PALETTE_CSS = Object.entries(palette)
  .map(([scheme, colours]) => {
    const rules = Object.entries(colours).map(
      ([name, value]) => `--${name}:var(--localbayes-${name},${value})`,
    );
    return `.${scheme}{color-scheme:${scheme};${rules.join(";")}}`;
  })
  .join("");

/** Calls `changed` with the theme of `app` now, and whenever the colours around it change. */
export function watchTheme(app: HTMLElement, changed: (theme: Theme) => void): () => void {
  // No event reports a new inherited colour, but a short transition on it does.
  const hostProbe = probe("inherit");
  const inkProbes = INKS.map((ink) => probe(`var(--${ink})`));
  app.before(hostProbe);
  app.prepend(...inkProbes);

  const update = (): void => {
    const [red, green, blue] = rgbOf(hostProbe);
    const isDark = 0.3 * red + 0.6 * green + 0.1 * blue > 140;
    app.classList.toggle("dark", isDark);
    app.classList.toggle("light", !isDark);
    changed({ inks: inkProbes.map(rgbOf) as Theme["inks"], font: getComputedStyle(app).fontFamily });
  };
  const probes = [hostProbe, ...inkProbes];
  for (const element of probes) element.addEventListener("transitionend", update);
  update();
  return () => {
    for (const element of probes) element.remove();
  };
}

function probe(colour: string): HTMLElement {
  const element = document.createElement("span");
  element.className = "probe";
  element.style.color = colour;
  return element;
}

let sampler: CanvasRenderingContext2D | null;

/** Painting a pixel turns any CSS colour syntax into sRGB. */
function rgbOf(element: HTMLElement): [number, number, number] {
  sampler ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!sampler) return [0, 0, 0];
  sampler.clearRect(0, 0, 1, 1);
  sampler.fillStyle = getComputedStyle(element).color;
  sampler.fillRect(0, 0, 1, 1);
  const [red, green, blue] = sampler.getImageData(0, 0, 1, 1).data;
  return [red, green, blue];
}
