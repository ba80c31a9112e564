// What stays in sight, and holds still, at awkward sizes.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startSite } from "./browser.mjs";
import { drawn, openElement, press, sceneOf, toClient } from "./user.mjs";

const site = await startSite();
after(site.close);

const PLOT = 'canvas[data-figure="main"]';
const boxOf = (page, selector) => page.locator(selector).first().boundingBox();
const bottom = ({ y, height }) => y + height;

test("a short element scrolls, and its parts do not overlap", async (t) => {
  const layers = ["mean", "credible", "predictive", "prior", "samples", "prior-samples", "least-squares"];
  const scene = { version: 1, source: { example: "cars" }, display: { layers }, view: { panel: "noise" } };
  const page = await openElement(site, t, { scene, viewport: { width: 900, height: 420 } });
  const [plot, legend, tabs] = await Promise.all([PLOT, ".legend", ".tabs"].map((part) => boxOf(page, part)));
  assert.ok(plot.height >= 150 && bottom(plot) <= legend.y && bottom(legend) <= tabs.y);

  await press(page, "Coefficients");
  assert.ok(bottom(await boxOf(page, ".panel")) <= 421, "a panel opens in sight");
});

test("picking up a point does not resize the plot", async (t) => {
  const page = await openElement(site, t, { viewport: { width: 640, height: 420 } });
  const [before, { data }] = [await boxOf(page, PLOT), await sceneOf(page)];
  const { x, y } = await toClient(page, data.x.at(-1), data.y.at(-1));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - 30);
  await page.mouse.up();
  await drawn(page);
  assert.ok(await page.getByRole("button", { name: "Delete", exact: true }).isVisible());
  assert.deepEqual(await boxOf(page, PLOT), before);
});

test("a phone keeps the plot in sight above the last slider", async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  const page = await site.open(t, "/index.html", phone);
  await drawn(page);
  assert.ok((await boxOf(page, ".toolbar")).height < 110, "the toolbar has two rows");
  const slider = page.getByRole("slider", { name: "Freedom to differ" });
  await slider.focus();
  const [plot, box] = [await boxOf(page, PLOT), await slider.boundingBox()];
  assert.ok(plot.y >= 0 && bottom(plot) <= box.y && bottom(box) <= 740);
});

test("a matrix that is too wide in any font can be scrolled by keyboard", async (t) => {
  const model = { basis: { degree: 3 } };
  const scene = { version: 1, source: { example: "cars" }, model, view: { panel: "equations" } };
  const page = await openElement(site, t, { scene, viewport: { width: 320, height: 800 } });
  await page.addStyleTag({ content: ":root { --localbayes-font-size: 24px }" });
  const step = page.getByRole("group", { name: "Posterior of the coefficients" });
  await step.press("ArrowRight");
  await page.waitForFunction((step) => step.scrollLeft > 0, await step.elementHandle());
  assert.ok(await step.evaluate((step) => step.tabIndex === 0 && step.offsetWidth <= 320));
});
