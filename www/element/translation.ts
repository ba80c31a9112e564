// The translation that an element's `text` attribute points at.

import { ENGLISH, messageOf, type TextTable } from "../controls/text.ts";

/** Entries that this release does not know are passed over, so that one file can serve several releases. */
export async function fetchTranslation(url: string): Promise<Partial<TextTable>> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
    const entries = Object.entries((await response.json()) ?? {}).filter(([key]) => key in ENGLISH);
    if (!entries.length) throw new Error("it has none of the interface's keys");
    const stray = entries.find(([, value]) => typeof value !== "string");
    if (stray) throw new Error(`${stray[0]} must be a string`);
    return Object.fromEntries(entries);
  } catch (error) {
    throw new Error(`The translation ${url} could not be used: ${messageOf(error)}`);
  }
}
