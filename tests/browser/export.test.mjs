// Every export, downloaded as a person would and then put to use.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import sharp from "sharp";
import { setUpPrograms } from "../../scripts/setup/programs.mjs";
import { startSite } from "./browser.mjs";
import { accept, choose } from "./importing.mjs";
import { drawn, onElement, openElement, predict, press, sceneOf } from "./user.mjs";

const site = await startSite({
  "/sandbox.html": '<iframe sandbox="allow-scripts" src="/index.html" width="320" height="300"></iframe>',
});
const folder = mkdtempSync(join(tmpdir(), "localbayes-"));
after(() => {
  rmSync(folder, { recursive: true });
  return site.close();
});

async function openExport(t, settings) {
  const page = await openElement(site, t, settings);
  await press(page, "Export");
  return page;
}

/** Saves `file` in the folder, and returns its bytes. */
async function save(page, format, file) {
  await page.getByRole("dialog").getByRole("button", { name: format, exact: true }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: `Download ${file}` }).click();
  await (await download).saveAs(join(folder, (await download).suggestedFilename()));
  return readFileSync(join(folder, file));
}

function numbersOf(csv) {
  const [, ...rows] = String(csv).trim().split("\n");
  return rows.map((row) => row.split(",").map(Number));
}

/** Each row is x, the mean, and the edges of both bands. */
async function assertMatchesPage(page, rows) {
  const at = await predict(
    page,
    rows.map(([x]) => x),
  );
  const columns = [at.mean, at.credibleLower, at.credibleUpper, at.predictiveLower, at.predictiveUpper];
  for (const [i, row] of rows.entries()) {
    const tolerance = 1e-8 * (at.predictiveUpper[i] - at.mean[i]);
    assert.ok(
      columns.every((column, j) => Math.abs(row[j + 1] - column[i]) < tolerance),
      String(row),
    );
  }
}

/** The `[red, green, blue]` of a picture, shrunk to a few cells. */
function thumbnail(page, type, bytes) {
  return page.evaluate(
    async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const full = new OffscreenCanvas(2000, 1300);
      full.getContext("2d").drawImage(image, 0, 0, full.width, full.height);
      const context = new OffscreenCanvas(40, 26).getContext("2d");
      context.imageSmoothingQuality = "high";
      context.drawImage(full, 0, 0, 40, 26);
      return [...context.getImageData(0, 0, 40, 26).data];
    },
    `data:${type};base64,${bytes.toString("base64")}`,
  );
}

test("the PNG is at print resolution, and is the same picture as the SVG, on paper even in dark mode", async (t) => {
  const page = await openExport(t, { colorScheme: "dark" });
  const png = await save(page, "PNG", "localbayes.png");
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [2000, 1300]);
  assert.equal(Math.round(png.readUInt32BE(png.indexOf("pHYs") + 4) * 0.0254), 300);

  const raster = await thumbnail(page, "image/png", png);
  const drawing = await thumbnail(page, "image/svg+xml", await save(page, "SVG", "localbayes.svg"));
  assert.deepEqual(raster.slice(-4), [255, 255, 255, 255]);
  assert.ok(Math.min(...raster) < 160, "the picture is blank");
  assert.ok(raster.every((value, i) => Math.abs(value - drawing[i]) < 16));

  await page.getByRole("combobox", { name: "Size" }).selectOption("slide");
  assert.equal((await save(page, "PNG", "localbayes.png")).readUInt32BE(16), 3000);
});

test("a hostile title is text in a well-formed SVG", async (t) => {
  const title = '</text><script>alert("x")</script>\u0001&';
  const page = await openExport(t, { scene: { version: 1, source: { output: { title } } } });
  const inspect = (svg) => {
    const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
    return [parsed.querySelectorAll("parsererror, script").length, parsed.documentElement.textContent];
  };
  const [faults, text] = await page.evaluate(inspect, String(await save(page, "SVG", "localbayes.svg")));
  assert.equal(faults, 0);
  assert.ok(text.includes('</text><script>alert("x")</script> &'));
});

test("the CSV files and the scene file hold the page's numbers", async (t) => {
  const page = await openExport(t);
  const scene = await sceneOf(page);
  const points = numbersOf(await save(page, "Points", "localbayes-points.csv"));
  assert.deepEqual(
    points,
    scene.data.x.map((x, i) => [x, scene.data.y[i]]),
  );
  const curve = numbersOf(await save(page, "Curve", "localbayes-curve.csv"));
  assert.equal(curve.length, 512);
  await assertMatchesPage(page, curve);
  assert.deepEqual(JSON.parse(await save(page, "Scene", "localbayes-scene.json")), scene);
});

test("the scripts run as downloaded, with their points inside or beside them", async (t) => {
  const { PYTHON, RSCRIPT } = setUpPrograms("PYTHON", "RSCRIPT");
  const run = (program, file) =>
    String(
      execFileSync(program, [file], {
        cwd: folder,
        env: { ...process.env, MPLBACKEND: "agg" },
        stdio: "pipe",
      }),
    );
  const printed = (text) =>
    text
      .split("\n")
      .map((line) => line.match(/-?\d+\.\d+(e-?\d+)?/g)?.map(Number))
      .filter(Boolean);

  const page = await openExport(t);
  await save(page, "Python", "localbayes.py");
  const fromPython = printed(run(PYTHON, "localbayes.py"));
  assert.equal(fromPython.length, 8);
  await assertMatchesPage(page, fromPython);

  await press(page, "Close");
  const x = Array.from({ length: 3000 }, (_, i) => Math.sqrt(i));
  await onElement(page, (element, options) => element.load(options), {
    x,
    y: x.map((value, i) => Math.sin(value / 9) + Math.sin(i * i)),
  });
  await press(page, "Export");
  await save(page, "R", "localbayes.R");
  await save(page, "R", "localbayes-data.csv");
  const fromR = printed(run(RSCRIPT, "localbayes.R"));
  assert.equal(fromR.length, 8);
  await assertMatchesPage(page, fromR);
});

test("in a small sandboxed frame, exports can still be selected or seen", async (t) => {
  const page = await site.open(t, "/sandbox.html", { expectedErrors: /permissions policy/i });
  const frame = page.frames()[1];
  await drawn(frame);
  await press(frame, "Export");
  const width = await frame
    .getByRole("img", { name: "PNG" })
    .evaluate((image) => image.decode().then(() => image.naturalWidth));
  assert.equal(width, 2000);
  const box = await frame.getByRole("dialog").evaluate((dialog) => dialog.getBoundingClientRect().toJSON());
  assert.ok(box.left >= 0 && box.top >= 0 && box.right <= 320 && box.bottom <= 300);

  await press(frame, "Points");
  await press(frame, "Copy");
  await frame.getByText("copy it yourself").waitFor();
  const selected = await frame
    .getByRole("textbox", { name: "Points" })
    .evaluate((text) => text.value.slice(text.selectionStart, text.selectionEnd));
  assert.equal(numbersOf(selected).length, 133);
  await page.keyboard.press("Escape");
  await frame.getByRole("button", { name: "Export" }).and(frame.locator(":focus")).waitFor();
});

test("a dialog keeps its size, and can be used, on a scaled slide", async (t) => {
  const page = await openElement(site, t);
  await page.evaluate(() =>
    Object.assign(document.body.style, { transform: "scale(0.4)", overflow: "hidden" }),
  );
  await press(page, "Export");
  assert.ok((await page.getByRole("dialog").boundingBox()).width > 600);
  assert.equal(numbersOf(await save(page, "Points", "localbayes-points.csv")).length, 133);
});

test("keys pressed in a dialog do not edit the scene behind it", async (t) => {
  const page = await openElement(site, t);
  await press(page, "Clear");
  await press(page, "Export");
  await page.keyboard.press("ControlOrMeta+Z");
  assert.equal((await sceneOf(page)).data.y.length, 0);
});

test("every view can be saved as SVG and PNG, dark on white even from a dark page", async (t) => {
  const scene = { version: 2, source: { example: "cars" }, model: { kernel: { kind: "none" } } };
  const page = await openElement(site, t, { scene, attributes: 'theme="dark"' });
  const views = {
    "At this x": /share in the fit/,
    Coefficients: /Slope \(ft per mph\).*Likelihood/s,
    Noise: /Noise σ/,
    "One at a time": /The curve at/,
    "Choose a model": /Leave-one-out.*Log evidence/s,
    Calibration: /Predictive coverage.*Student t/s,
    Equations: /<math.*<mtable/s,
    Data: /Stopping distance \(ft\).*>10<.*50 points/s,
  };
  for (const [view, words] of Object.entries(views)) {
    await press(page, view);
    await press(page, "Export");
    await page.getByRole("combobox", { name: "Picture of" }).selectOption({ label: view });
    assert.match(String(await save(page, "SVG", "localbayes.svg")), words, view);
    const picture = sharp(await save(page, "PNG", "localbayes.png"));
    const [{ width, density }, { channels }] = await Promise.all([picture.metadata(), picture.stats()]);
    assert.deepEqual([width, density], [2000, 300], view);
    assert.ok(channels[0].mean > 200 && channels[0].min < 60, `${view} is ink on paper`);
    await page.keyboard.press("Escape");
  }
});

test("large data goes out and comes back whole, although it travels in pieces", async (t) => {
  const page = await openElement(site, t);
  const count = 22_000;
  // The long text column puts letters of three bytes across the ends of the pieces.
  const rows = Array.from({ length: count }, (_, i) => [i / 7, Math.sin(i)]);
  await choose(page, "long.csv", `x,y,note\n${rows.map((row) => `${row},${"語".repeat(100)}`).join("\n")}`);
  await page.getByRole("button", { name: "Plot" }).waitFor();
  assert.equal(await page.locator(".import-edit").count(), 0);
  await accept(page, count.toLocaleString("en"));
  await press(page, "Export");
  const csv = await save(page, "Points", "localbayes-points.csv");
  assert.deepEqual(numbersOf(csv), rows);

  const box = page.getByRole("dialog").getByRole("textbox");
  await page.getByText("Only the beginning is shown").waitFor();
  assert.ok((await box.inputValue()).length < 30_000);
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
  await press(page, "Copy");
  await page.getByText("only the beginning of so long a text can be selected").waitFor();
  const selected = await box.evaluate(({ value, selectionStart, selectionEnd }) =>
    value.slice(selectionStart, selectionEnd),
  );
  assert.equal(selected, String(csv).slice(0, 300_000));

  const scene = await save(page, "Scene", "localbayes-scene.json");
  assert.deepEqual(JSON.parse(scene), await sceneOf(page));
  const other = await openElement(site, t);
  await choose(other, "scene.json", scene);
  await other.getByRole("dialog").waitFor({ state: "detached" });
  assert.deepEqual(await sceneOf(other), JSON.parse(scene));
});
