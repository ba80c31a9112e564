// The element in Chromium: frames, loading points, and memory.

import { startSite } from "../tests/browser/browser.mjs";
import { VIEWS } from "./support/demo.mjs";
import {
  dragRepeatedly,
  loadPoints,
  makePoints,
  press,
  timeDrag,
  timeRest,
  watchMemory,
} from "./support/in-page.mjs";
import { format, printTable, sizeLabel } from "./support/table.mjs";
import { percentile } from "./support/timing.mjs";

const FRAMES = 90;
/** How the browser's threads fall on the cores differs from one window to the next. */
const WINDOWS = 5;
const GESTURES = ["point", "width", "prior", "hover", "pan"];
const ALL_LAYERS = ["prior", "samples", "prior-samples", "residuals", "basis", "least-squares"];

const PAGE = `<!doctype html><body style="margin:0"><script src="/localbayes.js"></script>
  <local-bayes style="height:100vh"></local-bayes>`;

async function load(call, setup) {
  await call(makePoints, setup);
  return call(loadPoints, setup);
}

export async function run() {
  const site = await startSite({ "/bench.html": PAGE });
  const inFreshPage = async (work) => {
    const page = await site.browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.addInitScript(watchMemory);
    await page.waitForTimeout(1000); // A new window keeps both cores busy for a moment.
    await page.goto(`${site.origin}/bench.html`);
    const call = (action, argument) => page.locator("local-bayes").evaluate(action, argument);
    await call((element) => element.ready);
    const result = await work(call);
    await page.close();
    return result;
  };
  console.log(`\nChromium ${site.browser.version()}, headless, without a GPU, at 1280×800`);
  for (const section of [gestures, views, modes, gaussianProcess, slowModes, memory])
    await section(inFreshPage);
  await site.close();
}

async function gestures(inFreshPage) {
  const rows = [];
  for (const size of [1e3, 1e4, 1e5, 1e6]) {
    const [loads, drags] = [[], GESTURES.map(() => [])];
    for (let i = 0; i < WINDOWS; i++) {
      await inFreshPage(async (call) => {
        loads.push(await load(call, { size }));
        for (const [column, what] of GESTURES.entries()) {
          drags[column].push((await call(timeDrag, { what, frames: FRAMES })).times);
        }
      });
    }
    const slow = drags.map((windows) => percentile(windows.flat(), 0.95));
    const edits = slow.slice(0, -1);
    const worst = Math.max(
      ...drags
        .slice(0, -1)
        .flat()
        .map((times) => percentile(times, 0.95)),
    );
    rows.push([sizeLabel(size), percentile(loads, 0.5), ...edits, worst, slow.at(-1)]);
  }
  printTable(
    `Input event to drawn frame (ms, 95th percentile over ${WINDOWS} windows).`,
    [
      "N",
      "load()",
      "Drag a point",
      "Width",
      "Prior",
      "Point at the plot",
      "Worst of those in one window",
      "Pan",
    ],
    rows,
  );
}

/** A drag's 95th percentile and its frame rate. */
function dragWith(inFreshPage, setup, what = "point") {
  return inFreshPage(async (call) => {
    await load(call, setup);
    const { times, rate } = await call(timeDrag, { what, frames: FRAMES });
    return `${format(percentile(times, 0.95))} ms, ${Math.round(rate)} fps`;
  });
}

async function views(inFreshPage) {
  const rows = [];
  for (const tab of [undefined, ...VIEWS]) {
    const cells = [tab ?? "None"];
    for (const size of [1e3, 1e6]) cells.push(await dragWith(inFreshPage, { size, view: { tab } }));
    rows.push(cells);
  }
  rows.push(["Every layer on", await dragWith(inFreshPage, { size: 1e3, layers: ALL_LAYERS }), "–"]);
  printTable("Dragging a point with a view open (95th percentile).", ["View", "1e3", "1e6"], rows);
}

async function modes(inFreshPage) {
  const rows = [];
  for (const [name, size, setup] of [
    ["Two inputs", 500, { inputs: 2 }],
    ["Circular input", 1000, { options: { distance: "circular", period: 10 } }],
    ["Outlier-tolerant", 200, { options: { noise: "outlier-tolerant" } }],
    ["Outlier-tolerant", 10_000, { options: { noise: "outlier-tolerant" } }],
    ["Local degree 6", 500, { options: { basis: { degree: 6 } } }],
    [
      "12 bumps under a kernel",
      500,
      { options: { basis: { kind: "gaussian", size: 12 }, kernel: { width: 0.5 } } },
    ],
    ["Local degree 6", 10_000, { options: { basis: { degree: 6 } } }],
  ]) {
    rows.push([name, size, await dragWith(inFreshPage, { size, ...setup })]);
  }
  printTable("Dragging a point in the other modes (95th percentile).", ["Mode", "N", "Frame"], rows);
}

async function gaussianProcess(inFreshPage) {
  const rows = [];
  for (const [size, lengthScale, layers] of [
    [30, 1, []],
    [200, 1, ["samples", "prior-samples", "basis"]],
    [1000, 1, []],
    [1000, 0.05, []],
  ]) {
    const setup = { size, layers, options: { basis: { kind: "gaussian-process", lengthScale } } };
    const drags = [await dragWith(inFreshPage, setup), await dragWith(inFreshPage, setup, "width")];
    rows.push([size, `1/${10 / lengthScale}`, layers.join(", ") || "–", ...drags]);
  }
  printTable(
    "A Gaussian process (95th percentile).",
    ["N", "Length scale over range", "More layers", "Drag a point", "Drag the length scale"],
    rows,
  );
}

async function slowModes(inFreshPage) {
  const rows = [];
  for (const [name, setup] of [
    ["Two inputs", { inputs: 2 }],
    ["Circular input", { options: { distance: "circular", period: 10 } }],
    ["Local degree 6", { options: { basis: { degree: 6 } } }],
    ["Outlier-tolerant", { options: { noise: "outlier-tolerant" } }],
    ["Two inputs, outlier-tolerant", { inputs: 2, options: { noise: "outlier-tolerant" } }],
  ]) {
    const cells = await inFreshPage(async (call) => {
      await load(call, { size: 1e6, isSlow: true, ...setup });
      const gaps = await call(timeRest, 5000);
      const { times } = await call(timeDrag, { what: "point", frames: FRAMES });
      return [Math.max(...gaps), percentile(times, 0.95), (await call(() => window.wasmBytes())) / 1e6];
    });
    rows.push([name, ...cells]);
  }
  printTable(
    "The other modes at 1e6 points, while they refine.",
    ["Mode", "Longest frame in 5 s (ms)", "Drag (ms, 95th percentile)", "Bytes a point"],
    rows,
  );
}

async function memory(inFreshPage) {
  const [size, rows] = [1e6, []];
  for (const isWeighted of [false, true]) {
    const bytes = await inFreshPage(async (call) => {
      const perPoint = async () => (await call(() => window.wasmBytes())) / size;
      await load(call, { size, isWeighted });
      const loaded = await perPoint();
      await call(dragRepeatedly, 1000);
      const early = await perPoint();
      await call(dragRepeatedly, 9000);
      const late = await perPoint();
      await call(press, ["Auto", "Suggest", "Reset", "Undo"]);
      return [loaded, early, late, await perPoint()];
    });
    rows.push([isWeighted ? "With weights" : "Without weights", ...bytes]);
  }
  printTable(
    "The element's peak WebAssembly memory at 1e6 points, undo included (bytes a point). The bound is 200.",
    ["Points", "Loaded", "1,000 drags", "10,000 drags", "Auto, Suggest, Reset and Undo"],
    rows,
  );
}
