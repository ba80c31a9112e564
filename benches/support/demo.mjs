import sirv from "sirv";
import { serve } from "../../scripts/serve.mjs";

/** The names on the views' buttons. */
export const VIEWS = [
  "At this x",
  "Coefficients",
  "Noise",
  "One at a time",
  "Choose a model",
  "Calibration",
  "Equations",
  "Data",
];

/** Serves this build's dist/, and then the folder to time it `against`, if there is one. */
export async function serveBuilds(against) {
  const folders = against ? ["dist", against] : ["dist"];
  return { folders, servers: await Promise.all(folders.map((folder) => serve(sirv(folder)))) };
}

/** Opens the demo page. `call` runs a function in it, which is given the element. */
export async function openDemo(site, options = { viewport: { width: 1280, height: 800 } }) {
  const page = await site.browser.newPage(options);
  await page.goto(`${site.origin}/index.html`);
  // A locator would run tasks of its own in the page at each call.
  const element = await page.evaluateHandle(() => document.querySelector("local-bayes"));
  const call = (action, argument) => element.evaluate(action, argument);
  await call((element) => element.ready);
  return { page, call };
}
