// The stored pieces, and the blocks of points that they share. Any call may reject.

import type { PackedScene } from "#wasm";
import type { Snapshot } from "../api/scene.ts";
import { commit, FOLDER, openDatabase, outcome } from "./database.ts";
import { blocksOf, type Piece } from "./piece.ts";

export type Blocks = Map<string, Float64Array>;

const STORES = ["pieces", "blocks"];
/** Four megabytes, which the browser copies as it takes them. */
const BLOCKS_IN_TASK = 8;

let connection: Promise<IDBDatabase> | undefined;

export async function list(): Promise<Piece[]> {
  const [pieces] = await begin("readonly");
  return outcome(pieces.getAll());
}

/** The piece's latest state, with its origin. */
export async function read(piece: Piece): Promise<Snapshot> {
  const [, blocks] = await begin("readonly");
  const names = [...new Set(blocksOf(piece))];
  const numbers: Float64Array[] = await Promise.all(names.map((name) => outcome(blocks.get(name))));
  const column = (parts: string[]): Float64Array => join(parts.map((name) => numbers[names.indexOf(name)]));
  const unpack = ({ outline, xs, ys, weights }: PackedScene): Snapshot => ({
    outline,
    xs: column(xs),
    ys: column(ys),
    weights: weights ? column(weights) : undefined,
  });
  return { ...unpack(piece.latest), origin: unpack(piece.origin) };
}

/**
 * Stores a piece and its `fresh` blocks. Says whether the others were there: another tab may have deleted them.
 * A page that `isLeaving` may never get another task, so it does it all in this one.
 */
export async function write(piece: Piece, fresh: Blocks, isLeaving = false): Promise<boolean> {
  const [pieces, blocks] = await begin("readwrite");
  for (const [index, [name, numbers]] of [...fresh].entries()) {
    const request = blocks.put(numbers, name);
    if (!isLeaving && (index + 1) % BLOCKS_IN_TASK === 0) await outcome(request);
  }
  pieces.put(piece, piece.id);
  const stored = blocks.getAllKeys();
  await commit(pieces.transaction);
  return blocksOf(piece).every((name) => stored.result.includes(name));
}

/** Deletes the pieces that `choose` picks from them all, and every block that is then unused. */
export async function remove(choose: (all: Piece[]) => Piece[]): Promise<void> {
  const [pieces, blocks] = await begin("readwrite");
  const all: Piece[] = await outcome(pieces.getAll());
  const chosen = choose(all);
  for (const { id } of chosen) pieces.delete(id);
  const used = new Set<IDBValidKey>(all.filter((piece) => !chosen.includes(piece)).flatMap(blocksOf));
  for (const name of await outcome(blocks.getAllKeys())) if (!used.has(name)) blocks.delete(name);
  await commit(pieces.transaction);
}

/** Chromium counts the remains of a failed write as used room until the database has been closed for a moment. */
export async function close(): Promise<void> {
  const open = connection;
  connection = undefined;
  (await open?.catch(() => undefined))?.close();
}

async function begin(mode: IDBTransactionMode): Promise<IDBObjectStore[]> {
  connection ??= connect();
  const transaction = (await connection).transaction(STORES, mode);
  return STORES.map((name) => transaction.objectStore(name));
}

async function connect(): Promise<IDBDatabase> {
  const database = await openDatabase(`localbayes pieces ${FOLDER}`, ({ result }) => {
    for (const name of STORES) result.createObjectStore(name);
  });
  // The browser closes it when it deletes the site's data.
  database.onclose = () => (connection = undefined);
  return database;
}

function join(parts: Float64Array[]): Float64Array {
  const whole = new Float64Array(parts.reduce((length, part) => length + part.length, 0));
  let start = 0;
  for (const part of parts) {
    whole.set(part, start);
    start += part.length;
  }
  return whole;
}
