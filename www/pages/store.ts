// Saved work, in IndexedDB. Any call may reject: storage can be forbidden or full.

import type { Snapshot } from "../api/scene.ts";

interface Work {
  snapshot: Snapshot;
  savedAt: number;
  /** The same time, on work that a new visit may pick up. */
  resumableAt?: number;
}

const STORE = "work";
const MOST_KEPT = 30;

let connection: Promise<IDBDatabase> | undefined;

export async function read(id: string): Promise<Snapshot | undefined> {
  const work: Work | undefined = await outcome((await reader()).get(id));
  return work?.snapshot;
}

export async function newestResumable(): Promise<string | undefined> {
  const ids = await outcome((await reader()).index("resumableAt").getAllKeys());
  return ids.at(-1) as string | undefined;
}

/** Once connected, this commits within the same task, so it also works while the page is closing. */
export async function write(id: string, snapshot: Snapshot, isResumable: boolean): Promise<void> {
  const transaction = (await connect()).transaction(STORE, "readwrite");
  const savedAt = Date.now();
  const work: Work = { snapshot, savedAt, resumableAt: isResumable ? savedAt : undefined };
  transaction.objectStore(STORE).put(work, id);
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Drops the oldest work, but never what the next visit would pick up. */
export async function prune(): Promise<void> {
  const spared = await newestResumable();
  const store = (await connect()).transaction(STORE, "readwrite").objectStore(STORE);
  const ids = await outcome(store.index("savedAt").getAllKeys());
  for (const id of ids.slice(0, -MOST_KEPT)) if (id !== spared) store.delete(id);
}

async function reader(): Promise<IDBObjectStore> {
  return (await connect()).transaction(STORE).objectStore(STORE);
}

export function connect(): Promise<IDBDatabase> {
  connection ??= open();
  return connection;
}

async function open(): Promise<IDBDatabase> {
  // Two courses on one server keep their work apart.
  const request = indexedDB.open(`localbayes ${new URL(".", location.href).pathname}`);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore(STORE);
    for (const key of ["savedAt", "resumableAt"]) store.createIndex(key, key);
  };
  return outcome(request);
}

function outcome<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
