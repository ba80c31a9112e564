// Saved scenes and links, read without a page.

import { Scene, type SceneDocument } from "#wasm";
import { fit, type Model } from "./model.ts";

/** A scene, its JSON text, or a link to it. */
export type SceneSource = SceneDocument | string;

export function openScene(source: SceneSource): Scene {
  return Scene.open(typeof source === "string" ? source : JSON.stringify(source));
}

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
