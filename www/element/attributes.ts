// The scene that an element's attributes ask for.

import { checkTableSize, type ReadOptions, Scene } from "#wasm";
import { openTable, type TableError } from "../api/table.ts";
import { counted, type Translate } from "../controls/text.ts";
import { fetchText } from "../files/fetch.ts";
import { choiceOf, isScene, omissions } from "../files/importer.ts";

export const SCENE_ATTRIBUTES = [
  "scene",
  "example",
  "src",
  "x",
  "x2",
  "y",
  "weight",
  "decimal",
  "date-order",
  "header",
];

/** How many of the rows that were left out are named. */
const LINES_NAMED = 5;

/** `notice` tells the reader which rows of a table were left out. */
export async function sceneOf(
  element: HTMLElement,
  t: Translate,
): Promise<{ scene: Scene; notice?: string }> {
  const [scene, example, src, x, x2, y, weight, decimal, dateOrder, header] = SCENE_ATTRIBUTES.map(
    (name) => element.getAttribute(name) ?? undefined,
  );
  if (scene) return { scene: Scene.open(scene) };
  if (!src) return { scene: Scene.example(example ?? "motorcycle") };

  const text = await fetchText(src, t, checkTableSize);
  if (isScene(text)) return { scene: Scene.open(text) };
  const options = { decimal, dateOrder, header: header === undefined ? undefined : header !== "false" };
  const table = await openTable(text, options as ReadOptions).catch(({ message, question }: TableError) => {
    throw new Error(
      question ? t("import.srcAmbiguous", { src, question: question.text }) : `${src}: ${message}`,
    );
  });
  try {
    const choice = choiceOf({ x, x2, y, weight });
    const { first, count } = omissions(JSON.parse(table.preview(0)), JSON.parse(table.outcome(choice)));
    const lines = first.slice(0, LINES_NAMED).map((note) => `${t("import.line", { ...note })}.`);
    const notice = [
      `${src}: ${counted(t, "import.leftOut", count)}.`,
      ...lines,
      count > LINES_NAMED ? "…" : "",
    ];
    return { scene: Scene.fromTable(table, choice), notice: count ? notice.join(" ") : undefined };
  } finally {
    table.free();
  }
}
