// The demo page: it opens the link in its address, and keeps the reader's work across a reload.
//
// Each entry in a tab's history saves under an id of its own, so no tab or link writes over another's work.

import type { SceneSource, Snapshot } from "../api/scene.ts";
import {
  element,
  followLessonInAddress,
  isInLesson,
  linkInAddress,
  show,
  translateAsAsked,
} from "./address.ts";
import { Autosave } from "./autosave.ts";
import { offerLessons } from "./lessons.ts";
import * as store from "./store.ts";

/** What `history.state` holds. */
interface Entry {
  id: string;
  /** The work that this began as. It stands in until something is saved under `id`. */
  copyOf?: string;
  isFromLink?: boolean;
}

let entry = newEntry();
let isOpening = false;
let hasWarned = false;

// A closing page would have no time left to connect.
const hasStorage = store.connect().then(Boolean, () => false);
const autosave = new Autosave(element, () => isOpening || saveEdits());

translateAsAsked();
offerLessons();
element.firstScene = openFirst;
// Unlike hashchange, this also reports a step between two entries whose links were edited away.
addEventListener("popstate", followHistory);
element.addEventListener("change", leaveAddressBehind);

async function openFirst(open: (scene: SceneSource) => boolean): Promise<void> {
  const [known, link] = [entryInHistory(), linkInAddress()];
  const saved = await savedWork(known);
  if (known && saved) {
    open(saved.scene);
    // A duplicated tab has its original's history, and must not save in its place.
    entry = isReload() ? known : { ...known, ...newEntry(), copyOf: saved.id };
  } else if (link && open(link)) {
    entry.isFromLink = true;
  } else {
    entry.copyOf = await store.newestResumable().catch(() => undefined);
    const resumed = await savedWork(entry);
    if (resumed) open(resumed.scene);
  }
  history.replaceState(entry, "");
}

async function followHistory(): Promise<void> {
  const [known, link] = [entryInHistory(), linkInAddress()];
  // A lesson shares the entry of the work that it set aside, which is still in the element.
  if (followLessonInAddress() || known?.id === entry.id) return history.replaceState(entry, "");
  await element.ready;
  // Edited or not, this is what Back must return to.
  await save();
  isOpening = true;
  const scene = (await savedWork(known))?.scene ?? link;
  if (scene && (await show(scene))) entry = known ?? { ...newEntry(), isFromLink: true };
  history.replaceState(entry, "");
  autosave.cancel();
  isOpening = false;
}

/** After an edit, a link no longer describes what is on show. Without storage, it is all that a reload has. */
async function leaveAddressBehind(): Promise<void> {
  if (!isOpening && !isInLesson() && (await hasStorage))
    history.replaceState(entry, "", location.pathname + location.search);
}

async function saveEdits(): Promise<void> {
  if ((await save()) || hasWarned) return;
  hasWarned = true;
  element.notify(element.text["page.unsaved"]);
}

async function save(): Promise<boolean> {
  try {
    const snapshot = element.snapshot();
    // A new visit must not be shut in a scene whose author hid the way out.
    const isRestricted = Object.values(snapshot.outline.display?.controls ?? {}).some((list) => list.length);
    await store.write(entry.id, snapshot, !entry.isFromLink && !isRestricted);
    await store.prune();
    return true;
  } catch {
    return false;
  }
}

async function savedWork(of: Entry | undefined): Promise<{ id: string; scene: Snapshot } | undefined> {
  for (const id of [of?.id, of?.copyOf]) {
    const snapshot = id && (await store.read(id).catch(() => undefined));
    if (snapshot) return { id, scene: snapshot };
  }
  return undefined;
}

function newEntry(): Entry {
  return { id: crypto.getRandomValues(new Uint32Array(2)).join("-") };
}

function entryInHistory(): Entry | undefined {
  return history.state?.id ? history.state : undefined;
}

function isReload(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload";
}
