import ENGLISH from "../../text/en.json" with { type: "json" };

export { ENGLISH };

export type TextTable = typeof ENGLISH;
export type TextKey = keyof TextTable;

/** Looks up an entry and replaces each `{name}` in it. */
export type Translate = (key: TextKey, values?: Record<string, string | number>) => string;

export function translator(table: TextTable): Translate {
  return (key, values = {}) => table[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? name));
}

/** A count with commas. The first `toLocaleString` of a page takes 20 ms to load its tables. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** The entry for so many things, in the singular or the plural. */
export function counted(
  t: Translate,
  key: "import.plot" | "import.rows" | "import.leftOut" | "data.count",
  count: number,
): string {
  return t(count === 1 ? `${key}.one` : key, { count: grouped(count) });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
