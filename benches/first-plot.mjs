// The wait for the first plot on a slow processor. `--against <folder>` times another build's dist/ beside this one.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { startSite } from "../tests/browser/browser.mjs";
import { serveBuilds } from "./support/demo.mjs";
import { printTable } from "./support/table.mjs";
import { median } from "./support/timing.mjs";

const SLOWDOWN = 4;
const LOADS = 11;
const PAGES = ["index.html", "embed.html"];

export async function run({ against }) {
  const site = await startSite();
  const { folders, servers } = await serveBuilds(against);
  const rows = folders.map((folder) => [folder, gzippedKilobytes(join(folder, "localbayes.js"))]);
  for (const page of PAGES) {
    // The builds take turns, so that other work on the machine slows them alike.
    const times = folders.map(() => []);
    for (let load = 0; load < LOADS; load++) {
      for (const [i, { origin }] of servers.entries()) {
        times[i].push(await timeFirstPlot(site.browser, `${origin}/${page}`));
      }
    }
    for (const [i, row] of rows.entries()) row.push(median(times[i]));
  }
  if (against) rows.push(["Ratio", ...rows[0].slice(1).map((figure, i) => figure / rows[1][i + 1])]);
  printTable(
    `From navigation to the first plot, with the processor slowed ${SLOWDOWN}× (ms, median of ${LOADS}).`,
    ["Build", "Script, gzipped (kB)", ...PAGES],
    rows,
  );
  for (const { server } of servers) server.close();
  await site.close();
}

const gzippedKilobytes = (file) => gzipSync(readFileSync(file)).length / 1000;

/** Each load has a fresh profile, and so no cache. */
async function timeFirstPlot(browser, address) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(() => {
    window.firstPlot = customElements
      .whenDefined("local-bayes")
      .then(() => document.querySelector("local-bayes").ready)
      .then(() => performance.now());
  });
  const devTools = await page.context().newCDPSession(page);
  await page.waitForTimeout(1000); // A new window keeps both cores busy for a moment.
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.goto(address);
  const time = await page.evaluate(() => window.firstPlot);
  await page.close();
  return time;
}
