// The size of WebAssembly's memory, which never shrinks and so records the peak.

import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { printTable } from "./support/table.mjs";

export async function run() {
  const rows = [];
  for (const isWeighted of [false, true]) {
    // A worker has a memory of its own, which no other section has grown.
    const worker = new Worker(new URL("support/memory-worker.mjs", import.meta.url), {
      workerData: isWeighted,
    });
    const [bytes] = await once(worker, "message");
    rows.push([isWeighted ? "With weights" : "Without weights", ...bytes]);
  }
  printTable(
    "Peak memory of a model of 1e6 points (bytes a point). The bound is 200.",
    ["Points", "First fit", "100,000 moves", "1,000 additions", "New automatic width"],
    rows,
  );
}
