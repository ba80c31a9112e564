// The scene that an element's attributes ask for.

import { Scene } from "#wasm";
import { openTable, textOf } from "../table.ts";

export const SCENE_ATTRIBUTES = ["scene", "example", "src", "x", "y", "weight"];

export async function sceneOf(element: HTMLElement): Promise<Scene> {
  const [scene, example, src, x, y, weight] = SCENE_ATTRIBUTES.map(
    (name) => element.getAttribute(name) ?? undefined,
  );
  if (scene) return Scene.open(scene);
  if (!src) return Scene.example(example ?? "motorcycle");

  const response = await fetch(src);
  if (!response.ok) throw new Error(`${src}: ${response.status} ${response.statusText}`);
  const table = await openTable(await textOf(await response.blob()));
  try {
    return Scene.fromTable(table, JSON.stringify({ x: x && [x], y, weight }));
  } finally {
    table.free();
  }
}
