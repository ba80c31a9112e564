// Frames on a slow phone. `--against <folder>` times another build's dist/ beside this one.

import { startSite } from "../tests/browser/browser.mjs";
import { openDemo, serveBuilds } from "./support/demo.mjs";
import { timeDrag } from "./support/in-page.mjs";
import { printTable } from "./support/table.mjs";
import { percentile } from "./support/timing.mjs";

const SLOWDOWN = 6;
const WINDOWS = 3;
const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

export async function run({ against }) {
  const site = await startSite();
  const { folders, servers } = await serveBuilds(against);
  const rows = [];
  for (const deviceScaleFactor of [1, 2]) {
    // The builds take turns, so that other work on the machine slows them alike.
    const builds = folders.map(() => ({ point: [], width: [], prior: [] }));
    for (let window = 0; window < WINDOWS; window++) {
      for (const [i, { origin }] of servers.entries()) {
        await timeGestures({ ...site, origin }, { ...PHONE, deviceScaleFactor }, builds[i]);
      }
    }
    for (const what of Object.keys(builds[0])) {
      const figures = builds.flatMap((times) => [0.5, 0.95].map((share) => percentile(times[what], share)));
      rows.push([what, deviceScaleFactor, ...figures]);
    }
  }
  printTable(
    `Dragging in the first scene at 390×844, with the processor slowed ${SLOWDOWN}× (ms to the drawn frame).`,
    ["Dragging", "Pixel density", ...folders.flatMap((folder) => [`${folder}: median`, "95th percentile"])],
    rows,
  );
  for (const { server } of servers) server.close();
  await site.close();
}

/** Adds the frames of one more drag to each of `gestures`. */
async function timeGestures(site, phone, gestures) {
  const { page, call } = await openDemo(site, phone);
  const at = await call((element) => ["x", "y"].map((column) => element.getScene().data[column][100]));
  await page.waitForTimeout(1000); // A new window keeps both cores busy for a moment.
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  for (const [what, times] of Object.entries(gestures)) {
    times.push(...(await call(timeDrag, { what, frames: 90, at })).times);
  }
  await page.close();
}
