// A scene with its points in typed arrays: a million take milliseconds to copy, and a second to write as JSON.

import type { Editor, SceneDocument } from "#wasm";

export interface Snapshot {
  /** The scene without its points. */
  outline: SceneDocument;
  /** The inputs, row after row. */
  xs: Float64Array;
  ys: Float64Array;
  weights?: Float64Array;
}

export function takeSnapshot(editor: Editor): Snapshot {
  return {
    outline: JSON.parse(editor.outline()),
    xs: editor.xs(),
    ys: editor.ys(),
    weights: editor.weights(),
  };
}

/** The scene's JSON. Past `most` points, an evenly spaced selection stands for them all. */
export function sceneJson({ outline, xs, ys, weights }: Snapshot, most = Infinity): string {
  const inputs = outline.source?.inputs?.length ?? 1;
  const length = Math.min(ys.length, most);
  const column = (values: Float64Array, stride = 1, first = 0): number[] =>
    Array.from({ length }, (_, i) => values[Math.floor(i * (ys.length / length)) * stride + first]);
  const data = {
    x: column(xs, inputs),
    x2: inputs === 2 ? column(xs, 2, 1) : undefined,
    y: column(ys),
    weights: weights && column(weights),
  };
  return JSON.stringify({ ...outline, data });
}
