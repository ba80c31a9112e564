// Whether the page ever freezes: its longest task in each mode, whatever is done there.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startSite } from "../tests/browser/browser.mjs";
import { openDemo, VIEWS } from "./support/demo.mjs";
import { makePoints, timeDrag } from "./support/in-page.mjs";
import { printTable, sizeLabel } from "./support/table.mjs";

/** The milliseconds after which slow work is left unfinished. */
const PATIENCE = 1500;

/** The buttons and switches that are pressed in turn, in each mode. */
const PRESSES = {
  "Suggest and Auto": ["Suggest", "Auto"],
  Zoom: ["Zoom in", "Show all the data"],
  // A second press closes the last one.
  Views: [...VIEWS.filter((name) => name !== "Equations"), VIEWS.at(-1)],
  Equations: ["Equations", "Equations"],
  Switches: ["Tolerate outliers", "Tolerate outliers", "Nearest neighbours", "Undo"],
  "Clear and Undo": ["Clear", "Undo"],
  "Export and Share": ["Export", "SVG", "Points", "Scene", "Close", "Share", "Close"],
};

const MODES = [
  ["Untuned", 1e3, {}],
  ["Untuned", 1e6, {}],
  ["Global", 1e6, { options: { kernel: { kind: "none" } } }],
  ["Tricube span", 1e6, { options: { kernel: { kind: "tricube", span: 0.05 } } }],
  [
    "64 bumps under a kernel",
    1e3,
    { options: { basis: { kind: "gaussian", size: 64 }, kernel: { width: 1 } } },
  ],
  ["Local degree 6", 1e6, { options: { basis: { degree: 6 } } }],
  ["Two inputs", 1e6, { inputs: 2 }],
  ["Circular input", 1e6, { options: { distance: "circular", period: 10 } }],
  ["Outlier-tolerant", 1e6, { options: { noise: "outlier-tolerant" } }],
];

export async function run() {
  const site = await startSite();
  await inEachMode(site);
  await whileDataArrives(site);
  await site.close();
}

async function inEachMode(site) {
  const rows = [];
  for (const [name, size, { inputs, options }] of MODES) {
    const { page, call } = await openDemo(site);
    await call(makePoints, { size, inputs });
    const load = () => call(beginLoad, options).then(() => call(watch, 3 * PATIENCE));
    const drag = async () => {
      for (const what of ["point", "pan", "prior"]) await call(timeDrag, { what, frames: 10 });
    };
    const row = [name, sizeLabel(size), await longestTask(page, load), await longestTask(page, drag)];
    for (const names of Object.values(PRESSES))
      row.push(await longestTask(page, () => pressEach(call, names)));
    rows.push(row);
    await page.close();
  }
  printTable(
    "The demo page's longest task (ms of processor time).",
    ["Mode", "N", "load()", "Drags", ...Object.keys(PRESSES)],
    rows,
  );
}

async function whileDataArrives(site) {
  const { page, call } = await openDemo(site);
  await call(makePoints, { size: 1e6 });
  const [x, y] = await call(() => [[...window.points.x], [...window.points.y]]);
  const folder = mkdtempSync(join(tmpdir(), "localbayes-"));
  const files = {
    "a.csv": x.map((value, i) => `${value},${y[i]}`).join("\n"),
    "a.json": JSON.stringify({ version: 2, data: { x, y } }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

  const open = async (name, ...presses) => {
    await pressEach(call, ["Your data"]);
    const input = await page.evaluateHandle(() =>
      document.querySelector("local-bayes").shadowRoot.querySelector("[type=file]"),
    );
    await input.setInputFiles(join(folder, name));
    await page.waitForTimeout(3 * PATIENCE);
    await pressEach(call, presses);
  };
  const simulate = async () => {
    await call((element) => element.setScene({ version: 2, n: 1e6, source: { example: "sine" } }));
    await pressEach(call, ["New sample", "Gap"]);
  };
  const rows = [
    ["A CSV file", await longestTask(page, () => open("a.csv", "Plot"))],
    ["A scene file", await longestTask(page, () => open("a.json"))],
    ["A simulation, and new samples", await longestTask(page, simulate)],
  ];
  printTable("The same while a million points arrive.", ["From", "Longest task"], rows);
  rmSync(folder, { recursive: true });
  await page.close();
}

async function pressEach(call, names) {
  for (const name of names) {
    await call(press, name);
    await call(watch, PATIENCE);
  }
}

/** Runs in the page, and returns once the points are on show. */
function beginLoad(element, options) {
  element.load({ ...window.points, ...options });
  return new Promise((resolve) => element.addEventListener("change", () => resolve(), { once: true }));
}

/** Runs in the page, and presses the last control whose name begins so. A mode may lack it. */
function press(element, name) {
  const controls = [
    ...element.shadowRoot.querySelectorAll("button:not([aria-pressed=true]), [type=checkbox]"),
  ];
  const nameOf = (control) => control.ariaLabel ?? (control.closest("label") ?? control).textContent.trim();
  controls.findLast((control) => nameOf(control).startsWith(name))?.click();
}

/** Runs in the page, until its figures and its dialog have finished or it loses patience. */
async function watch(element, patience) {
  const end = performance.now() + patience;
  do await new Promise((resolve) => setTimeout(resolve, 100));
  while (element.shadowRoot.querySelector("progress") && performance.now() < end);
}

/** Processor time, unlike the clock, leaves out whatever else the computer is doing. */
async function longestTask(page, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel"] });
  await action();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const thread = ({ pid, tid }) => `${pid} ${tid}`;
  const mainThreads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(thread);
  const tasks = traceEvents.filter((event) => event.tdur && mainThreads.includes(thread(event)));
  return tasks.reduce((longest, { tdur }) => Math.max(longest, tdur), 0) / 1000;
}
