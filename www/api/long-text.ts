// Long texts, which are kept in pieces: copying one whole would freeze the page.

import { LongText, type TextPieces } from "#wasm";
import { nextTask } from "./next-task.ts";

/** About how many characters can be dealt with before the page needs a turn. */
const CHARACTERS_IN_TASK = 500_000;

/** Gives each of `pieces` in turn, and the page a turn whenever one is due. */
async function* paced(pieces: Iterable<string>): AsyncGenerator<string> {
  let length = 0;
  for (const piece of pieces) {
    yield piece;
    length += piece.length;
    if (length < CHARACTERS_IN_TASK) continue;
    length = 0;
    await nextTask();
  }
}

export function lengthOf(pieces: string[]): number {
  return pieces.reduce((length, piece) => length + piece.length, 0);
}

/** Collects pieces that take time to make. */
export async function collected(pieces: Iterable<string>): Promise<string[]> {
  const all = [];
  for await (const piece of paced(pieces)) all.push(piece);
  return all;
}

/** Takes a text out of WebAssembly, and frees it. */
export function* piecesOf(text: TextPieces): Generator<string> {
  try {
    for (let piece = text.nextPiece(); piece !== undefined; piece = text.nextPiece()) yield piece;
  } finally {
    text.free();
  }
}

/** Copies a text into WebAssembly. */
export async function toLongText(pieces: string[]): Promise<LongText> {
  const text = new LongText(lengthOf(pieces));
  for await (const piece of paced(pieces)) text.push(piece);
  return text;
}

export async function toBlob(pieces: Iterable<string>): Promise<Blob> {
  const parts = [];
  for await (const piece of paced(pieces)) parts.push(new Blob([piece]));
  return new Blob(parts);
}
