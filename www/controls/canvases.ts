// Keeps each figure's canvas at the screen's resolution, and converts between the two kinds of pixel.

/** Figures are laid out for this font size. A larger one magnifies them, lines and all. */
const NORMAL_FONT_SIZE = 14;

type Size = { width: number; height: number };

export class Canvases {
  /** Each layout width in CSS pixels, which a scaled slide does not change. Zero until it is measured. */
  readonly #widths = new Map<HTMLCanvasElement, number>();
  /** The device pixels to a figure's pixel that each was last sized for. */
  #scales = new WeakMap<HTMLCanvasElement, number>();
  readonly #observer: ResizeObserver;
  /** Pixels of canvas to a client pixel, if not the screen's. */
  #resolution: number | undefined;

  constructor(resized: () => void) {
    this.#observer = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries)
        this.#widths.set(target as HTMLCanvasElement, contentRect.width);
      this.#scales = new WeakMap();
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

  /** Measures without waiting for a frame, which a page that is printing, or is in an unseen iframe, never gets. */
  measure(resolution?: number): void {
    [this.#resolution, this.#scales] = [resolution, new WeakMap()];
    for (const canvas of this.#widths.keys()) this.#widths.set(canvas, canvas.offsetWidth);
  }

  /**
   * Calls `draw` for each canvas that has room, with its device pixels to a figure's pixel. Measuring forces a layout,
   * so unless the page `mayHaveMoved` a canvas keeps its size until the browser reports a new one.
   */
  drawEach(
    mayHaveMoved: boolean,
    draw: (figure: string, canvas: HTMLCanvasElement, scale: number) => void,
  ): void {
    if (mayHaveMoved) this.#scales = new WeakMap();
    for (const [canvas, layoutWidth] of this.#widths) {
      const scale = this.#scales.get(canvas) ?? this.#resize(canvas, layoutWidth);
      if (scale) draw(canvas.dataset.figure ?? "", canvas, scale);
    }
  }

  /** Whether each canvas was last drawn for the room that it has now. This forces a layout. */
  areInStep(): boolean {
    return [...this.#widths].every(([canvas, layoutWidth]) => {
      const room = roomFor(canvas, this.#resolution);
      return !room || (layoutWidth > 0 && fills(canvas, room));
    });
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

  #resize(canvas: HTMLCanvasElement, layoutWidth: number): number | undefined {
    const room = layoutWidth && roomFor(canvas, this.#resolution);
    if (!room) return undefined;
    if (!fills(canvas, room)) Object.assign(canvas, room);
    const scale = (room.width / layoutWidth) * zoomOf(canvas);
    this.#scales.set(canvas, scale);
    return scale;
  }

  #placement(canvas: HTMLCanvasElement): { left: number; top: number; scale: number } {
    const { left, top, width } = canvas.getBoundingClientRect();
    const layoutWidth = this.#widths.get(canvas);
    return { left, top, scale: layoutWidth && width ? (width / layoutWidth) * zoomOf(canvas) : 1 };
  }
}

/** The device pixels that a canvas covers, if any. */
function roomFor(canvas: HTMLCanvasElement, resolution = devicePixelRatio): Size | undefined {
  const { left, right, top, bottom } = canvas.getBoundingClientRect();
  // The browser snaps each edge to a pixel, and would blur a canvas that is one pixel off.
  const snapped = (edge: number): number => Math.round(edge * resolution);
  const [width, height] = [snapped(right) - snapped(left), snapped(bottom) - snapped(top)];
  return width && height ? { width, height } : undefined;
}

function fills(canvas: HTMLCanvasElement, { width, height }: Size): boolean {
  return canvas.width === width && canvas.height === height;
}

function zoomOf(canvas: HTMLCanvasElement): number {
  return Number.parseFloat(getComputedStyle(canvas).fontSize) / NORMAL_FONT_SIZE;
}
