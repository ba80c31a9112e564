// The copy of a scene that is handed on. The author's own is never touched.

import { Scene } from "#wasm";
import type { Choice } from "../api/access.ts";
import { type Snapshot, sceneJson } from "./snapshot.ts";

/** A link holds fewer points than characters (`MAX_LINK_LENGTH`), so more are not even written out. */
const MOST_IN_LINK = 64_000;
const MOST_IN_PREVIEW = 2000;

export class Copy {
  readonly #snapshot: Snapshot;
  #json: string | undefined;
  /** `scene=…`, unless the scene is too large for a link. */
  readonly fragment: string | undefined;
  readonly preview: string;

  constructor(
    original: Snapshot,
    readonly choice: Choice,
  ) {
    const { display, view } = original.outline;
    const panel = view?.panel && !choice.hiddenPanels.includes(view.panel) ? view.panel : null;
    const outline = {
      ...original.outline,
      display: { ...display, controls: choice },
      view: { ...view, panel },
    };
    this.#snapshot = { ...original, outline };
    this.preview = sceneJson(this.#snapshot, MOST_IN_PREVIEW);
    this.fragment = original.ys.length <= MOST_IN_LINK ? fragmentOf(this.json()) : undefined;
  }

  get isPreviewThinned(): boolean {
    return this.#snapshot.ys.length > MOST_IN_PREVIEW;
  }

  get hasPanel(): boolean {
    return !!this.#snapshot.outline.view?.panel;
  }

  json(): string {
    this.#json ??= sceneJson(this.#snapshot);
    return this.#json;
  }
}

function fragmentOf(json: string): string | undefined {
  const scene = Scene.open(json);
  try {
    return scene.toLink();
  } finally {
    scene.free();
  }
}
