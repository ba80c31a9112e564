// Keeps each figure's canvas at the screen's resolution, and converts between the two kinds of pixel.

/** Figures are laid out for this font size. A larger one magnifies them, lines and all. */
const NORMAL_FONT_SIZE = 14;

export class Canvases {
  /** Each layout width in CSS pixels, which a scaled slide does not change. Zero until it is measured. */
  readonly #widths = new Map<HTMLCanvasElement, number>();
  readonly #observer: ResizeObserver;

  constructor(resized: () => void) {
    this.#observer = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries)
        this.#widths.set(target as HTMLCanvasElement, contentRect.width);
      resized();
    });
  }

  /** Follows the figures that are in `root` now. */
  adopt(root: ParentNode): void {
    const present = new Set(root.querySelectorAll<HTMLCanvasElement>("canvas[data-figure]"));
    for (const canvas of this.#widths.keys()) {
      if (present.delete(canvas)) continue;
      this.#observer.unobserve(canvas);
      this.#widths.delete(canvas);
    }
    for (const canvas of present) {
      this.#widths.set(canvas, 0);
      this.#observer.observe(canvas);
    }
  }

  /** Sizes each canvas that has room, and calls `draw` with its device pixels to a figure's pixel. */
  drawEach(draw: (figure: string, canvas: HTMLCanvasElement, scale: number) => void): void {
    for (const [canvas, layoutWidth] of this.#widths) {
      if (!layoutWidth) continue;
      const { left, right, top, bottom } = canvas.getBoundingClientRect();
      // The browser snaps each edge to a pixel, and would blur a canvas that is one pixel off.
      const [width, height] = [snapped(right) - snapped(left), snapped(bottom) - snapped(top)];
      if (!width || !height) continue;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      draw(canvas.dataset.figure ?? "", canvas, (width / layoutWidth) * zoomOf(canvas));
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
    const layoutWidth = this.#widths.get(canvas);
    return { left, top, scale: layoutWidth && width ? (width / layoutWidth) * zoomOf(canvas) : 1 };
  }
}

function snapped(edge: number): number {
  return Math.round(edge * devicePixelRatio);
}

function zoomOf(canvas: HTMLCanvasElement): number {
  return Number.parseFloat(getComputedStyle(canvas).fontSize) / NORMAL_FONT_SIZE;
}
