import ENGLISH from "../../text/en.json" with { type: "json" };

export { ENGLISH };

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
