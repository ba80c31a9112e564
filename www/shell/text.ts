import files from "../../text/files.json" with { type: "json" };
import inference from "../../text/inference.json" with { type: "json" };
import lessons from "../../text/lessons.json" with { type: "json" };
import local from "../../text/local.json" with { type: "json" };
import maps from "../../text/maps.json" with { type: "json" };
import page from "../../text/page.json" with { type: "json" };
import share from "../../text/share.json" with { type: "json" };

export const ENGLISH = { ...page, ...local, ...inference, ...maps, ...files, ...share, ...lessons };

export type TextTable = typeof ENGLISH;
export type TextKey = keyof TextTable;

/** Looks up an entry and replaces each `{name}` in it. */
export type Translate = (key: TextKey, values?: Record<string, string | number>) => string;

export function translator(table: TextTable): Translate {
  return (key, values = {}) => table[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? name));
}

/** The entry for so many things, in the singular or the plural. */
export function counted(
  t: Translate,
  key: "import.plot" | "import.rows" | "import.leftOut" | "data.count",
  count: number,
): string {
  return t(count === 1 ? `${key}.one` : key, { count: count.toLocaleString("en") });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
