// Keeps each figure's canvas at the screen's resolution, and converts between the two kinds of pixel.

/** Figures are laid out for this font size. A larger one magnifies them, lines and all. */
const NORMAL_FONT_SIZE = 14;

interface Geometry {
  /** The layout size in CSS pixels, which a scaled slide does not change. */
  width: number;
  height: number;
  zoom: number;
}

export class Canvases {
  readonly #known = new Map<HTMLCanvasElement, Geometry | undefined>();
  readonly #observer: ResizeObserver;

  constructor(resized: () => void) {
    this.#observer = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries) {
        const zoom = Number.parseFloat(getComputedStyle(target).fontSize) / NORMAL_FONT_SIZE;
        const { width, height } = contentRect;
        this.#known.set(target as HTMLCanvasElement, width && height ? { width, height, zoom } : undefined);
      }
      resized();
    });
  }

  /** Follows the figures that are in `root` now. */
  adopt(root: ParentNode): void {
    const present = new Set(root.querySelectorAll<HTMLCanvasElement>("canvas[data-figure]"));
    for (const canvas of this.#known.keys()) {
      if (present.delete(canvas)) continue;
      this.#observer.unobserve(canvas);
      this.#known.delete(canvas);
    }
    for (const canvas of present) {
      this.#known.set(canvas, undefined);
      this.#observer.observe(canvas);
    }
  }

  /** Sizes each canvas that has room, and calls `draw` with its device pixels to a figure's pixel. */
  drawEach(draw: (figure: string, canvas: HTMLCanvasElement, scale: number) => void): void {
    for (const [canvas, geometry] of this.#known) {
      if (!geometry) continue;
      const shown = canvas.getBoundingClientRect();
      const [width, height] = [shown.width, shown.height].map((length) =>
        Math.round(length * devicePixelRatio),
      );
      if (!width || !height) continue;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      draw(canvas.dataset.figure ?? "", canvas, (width / geometry.width) * geometry.zoom);
    }
  }

  toFigure(
    canvas: HTMLCanvasElement,
    { clientX, clientY }: { clientX: number; clientY: number },
  ): [number, number] {
    const { left, top, scale } = this.#placement(canvas);
    return [(clientX - left) / scale, (clientY - top) / scale];
  }

  toClient(canvas: HTMLCanvasElement, [x, y]: Iterable<number>): { x: number; y: number } {
    const { left, top, scale } = this.#placement(canvas);
    return { x: left + x * scale, y: top + y * scale };
  }

  close(): void {
    this.#observer.disconnect();
  }

  #placement(canvas: HTMLCanvasElement): { left: number; top: number; scale: number } {
    const { left, top, width } = canvas.getBoundingClientRect();
    const geometry = this.#known.get(canvas);
    return { left, top, scale: geometry && width ? (width / geometry.width) * geometry.zoom : 1 };
  }
}
