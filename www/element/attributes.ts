// The scene that an element's attributes ask for.

import { checkTableSize, type ReadOptions, Scene } from "#wasm";
import { toLongText } from "../api/long-text.ts";
import { openTable, type TableError } from "../api/table.ts";
import { counted, type Translate } from "../controls/text.ts";
import { ENCODINGS, EncodingError } from "../files/decode.ts";
import { fetchText } from "../files/fetch.ts";
import { choiceOf, isScene, omissions } from "../files/importer.ts";
import { awaiting } from "../files/waiting.ts";

export const SCENE_ATTRIBUTES = [
  "scene",
  "example",
  "src",
  "x",
  "x2",
  "y",
  "weight",
  "separator",
  "skip",
  "header",
  "decimal",
  "date-order",
  "encoding",
];

/** How many of the rows that were left out are named. */
const LINES_NAMED = 5;

/** `notice` tells the reader which rows of a table were left out. */
export async function sceneOf(
  element: HTMLElement,
  t: Translate,
): Promise<{ scene: Scene; notice?: string }> {
  const [scene, example, src, x, x2, y, weight, separator, skip, header, decimal, dateOrder, encoding] =
    SCENE_ATTRIBUTES.map((name) => element.getAttribute(name) ?? undefined);
  if (scene) return { scene: Scene.open(scene) };
  if (!src) return { scene: Scene.example(example ?? "motorcycle") };

  // A table that is written into its own address has no name worth reading out.
  const name = src.startsWith("data:") ? t("import.srcInline") : src;
  const request = fetchText(src, t, checkTableSize, encoding);
  const pieces = await awaiting(element, "src", t, request).catch((error) => {
    if (!(error instanceof EncodingError)) throw error;
    const attribute = `encoding="${ENCODINGS.western}"`;
    throw new Error(`${name}: ${error.message} ${t("import.srcEncoding", { attribute })}`);
  });
  if (isScene(pieces[0])) return { scene: Scene.read(await toLongText(pieces)) };
  const options = {
    separator,
    // Anything but a number stays as it is, to be named in the refusal.
    skip: skip && /^\d+$/.test(skip) ? Number(skip) : skip,
    header: header === undefined ? undefined : header !== "false",
    decimal,
    dateOrder,
  } as ReadOptions;
  const table = await openTable(pieces, options).catch(({ message, question }: TableError) => {
    if (!question) throw new Error(`${name}: ${message}`);
    const answers = question.answers.map((answer) =>
      t("import.srcAnswer", { attribute: attributeFor(answer.options, options), meaning: answer.label }),
    );
    throw new Error(
      t("import.srcQuestion", { src: name, question: question.text, answers: answers.join("; ") }),
    );
  });
  try {
    const choice = choiceOf({ x, x2, y, weight });
    const { first, count } = omissions(JSON.parse(table.preview(0)), JSON.parse(table.outcome(choice)));
    const lines = first.slice(0, LINES_NAMED).map((note) => `${t("import.line", { ...note })}.`);
    const notice = [
      `${name}: ${counted(t, "import.leftOut", count)}.`,
      ...lines,
      count > LINES_NAMED ? "…" : "",
    ];
    return { scene: Scene.fromTable(table, choice), notice: count ? notice.join(" ") : undefined };
  } finally {
    table.free();
  }
}

/** The attribute that turns the options `given` into those of an `answer`. */
function attributeFor(answer: ReadOptions, given: ReadOptions): string {
  const changed = Object.entries(answer).filter(
    ([name, value]) => value !== given[name as keyof ReadOptions],
  );
  const written = changed.map(([name, value]) => `${name}="${value}"`).join(" ");
  return written.replace("dateOrder", "date-order").replace("\t", "tab");
}
