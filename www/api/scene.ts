// Saved scenes and links, read without a page.

import { Scene, type SceneDocument } from "#wasm";
import { fit, type Model } from "./model.ts";

/** A scene with its points in typed arrays: a million take milliseconds to copy, and a second to write as JSON. */
export interface Snapshot {
  /** The scene without its points. */
  outline: SceneDocument;
  /** The inputs, row after row. */
  xs: Float64Array;
  ys: Float64Array;
  weights?: Float64Array;
}

/** A scene, its JSON text, a link to it, or a snapshot of it. */
export type SceneSource = SceneDocument | Snapshot | string;

export function openScene(source: SceneSource): Scene {
  if (!isSnapshot(source)) return Scene.open(typeof source === "string" ? source : JSON.stringify(source));
  return Scene.fromOutline(JSON.stringify(source.outline), source.xs, source.ys, source.weights);
}

const isSnapshot = (source: SceneSource): source is Snapshot => "outline" in Object(source);

/** The whole scene in the current format, with everything that it left out filled in. */
export function readScene(source: SceneSource): Required<SceneDocument> {
  return JSON.parse(openScene(source).intoJson());
}

/** The model of a scene, fitted to all its points. */
export function fitScene(source: SceneSource): Model {
  const { data, model } = readScene(source);
  const { x, x2, y, weights } = data ?? { x: [], y: [] };
  return fit({ x: x2 ? x.map((first, i) => [first, x2[i]]) : x, y, weights: weights ?? undefined, ...model });
}
