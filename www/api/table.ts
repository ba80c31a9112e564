// Text to tables. The reading itself is done in Rust.

import type { Note, Preview, Question, ReadOptions, Table } from "#wasm";
import { checkTableSize, LongText, TableReader } from "#wasm";
import { guarded } from "../wasm.ts";
import { lengthOf, toLongText } from "./long-text.ts";
import { nextTask } from "./next-task.ts";

/** What reading a table throws. If the file is ambiguous, read it again with the options of one answer. */
export interface TableError extends Error {
  question?: Question;
  /** The options that were given, and those that had been guessed when the reading failed. */
  guesses?: ReadOptions;
}

export interface TableContents {
  /** The columns of numbers and of dates (Unix seconds, UTC). A missing or unreadable cell is NaN. */
  columns: { name: string; values: Float64Array; dates: boolean }[];
  /** The first thousand lines that gave no row, other than empty ones and the header. */
  skipped: Note[];
  skippedCount: number;
  /** The first thousand rows that were kept although a cell could not be read. */
  unreadable: Note[];
  unreadableCount: number;
  /** The names of the columns that hold text, and so are not among `columns`. */
  textColumns: string[];
}

/** Reads CSV and its relatives, as people save them. Throws a {@link TableError}. */
export function readTable(text: string, options: ReadOptions = {}): TableContents {
  if (typeof text !== "string") throw new TypeError("A table must be given as a string. Decode bytes first.");
  return guarded(() => {
    checkTableSize(text.length);
    return takeContents(new TableReader(LongText.of(text), JSON.stringify(options), false).finish());
  });
}

function takeContents(table: Table): TableContents {
  try {
    const { columns, skipped, unreadable, textColumns }: Preview = JSON.parse(table.preview(0));
    return {
      columns: columns.map(({ name, dates }, index) => ({ name, values: table.values(index), dates })),
      skipped: skipped.first,
      skippedCount: skipped.count,
      unreadable: unreadable.first,
      unreadableCount: unreadable.count,
      textColumns,
    };
  } finally {
    table.free();
  }
}

/** About ten milliseconds of work. */
const SLICE_BYTES = 1 << 18;

interface Reading {
  /** Whether the text holds a workbook's typed cells. */
  isSheet?: boolean;
  onProgress?: (fraction: number) => void;
  signal?: AbortSignal;
}

/**
 * Reads a table without freezing the page, and leaves it in WebAssembly memory: the caller must free it.
 * Rejects with a {@link TableError}, or with the signal's reason.
 */
export async function openTable(
  pieces: string[],
  options: ReadOptions = {},
  { isSheet = false, onProgress, signal }: Reading = {},
): Promise<Table> {
  checkTableSize(lengthOf(pieces));
  const reader = new TableReader(await toLongText(pieces), JSON.stringify(options), isSheet);
  try {
    for (let done = reader.advance(SLICE_BYTES); done < 1; done = reader.advance(SLICE_BYTES)) {
      onProgress?.(done);
      await nextTask();
      signal?.throwIfAborted();
    }
  } catch (error) {
    reader.free();
    throw error;
  }
  return reader.finish();
}
