// Getting data in: by file, drop, paste and `src`, and through the table of points.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startSite } from "./browser.mjs";
import { accept, choose, data, menu, paste, problem } from "./importing.mjs";
import { drawn, drop, onElement, openElement, press, sceneOf, toClient, typeInto } from "./user.mjs";

const MARKS = "name,hours,score,papers\nAnn,1,52,1\nBo,2,NA,1\nCy,3,61,2\nDi,4,ill,1\nEd,5,70,3\n";
const SCENE = '{"version": 2, "data": {"x": [1, 2], "y": [3, 5]}}';

const site = await startSite({
  "/marks.csv": { body: MARKS },
  "/days.csv": { body: "day,y\n03/04/2020,1\n05/04/2020,2\n" },
});
after(site.close);

test("a chosen file is previewed, explains what is left out, and can be undone", async (t) => {
  const page = await openElement(site, t);
  const before = await sceneOf(page);
  await choose(page, "marks.csv", MARKS);
  await page.getByText("2 rows left out").waitFor();
  const reasons = await page.getByRole("dialog").getByRole("listitem").allTextContents();
  assert.match(reasons.join("\n"), /^Line 3: no value for "score"\nLine 5: .*"ill"/);
  assert.deepEqual(await sceneOf(page), before);

  await menu(page, "Weight").selectOption("papers");
  await menu(page, "x").selectOption("score");
  await accept(page, 3);
  assert.deepEqual(await data(page), {
    x: [52, 61, 70],
    y: [1, 3, 5],
    weights: [1, 2, 3],
    titles: ["score", "hours"],
  });
  await press(page, "Undo");
  assert.deepEqual(await sceneOf(page), before);
});

test("a dropped table can have two inputs, and names that look like numbers", async (t) => {
  const page = await openElement(site, t);
  await drop(page, "years.txt", "1990 2000 2010\n1 2 3\n4 6 5\n9 8 7\n");
  await page.getByRole("button", { name: "Plot 4 points" }).waitFor();
  await menu(page, "Header").selectOption("First row");
  await menu(page, "Second input").selectOption("2010");
  await accept(page, 3);
  const { titles, y } = await data(page);
  assert.deepEqual(
    [titles, y],
    [
      ["1990", "2010", "2000"],
      [2, 6, 8],
    ],
  );
});

test("pasted dates with two meanings are asked about, and Enter accepts the table", async (t) => {
  const page = await openElement(site, t);
  await paste(page, "day\ty\n03/04/2020\t1\n05/04/2020\t2\n");
  await page.getByRole("button", { name: "2020-04-03 (day first)" }).click();
  await page.locator(".primary:focus").press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.deepEqual((await data(page)).x, [Date.UTC(2020, 3, 3) / 1000, Date.UTC(2020, 3, 5) / 1000]);
});

test("a number pasted into a box stays there", async (t) => {
  const page = await openElement(site, t);
  const box = page.getByRole("textbox").first();
  await box.fill("");
  await paste(page, "2.5", box);
  assert.equal(await box.inputValue(), "2.5");
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("Excel's Unicode text and typed rows are read", async (t) => {
  const page = await openElement(site, t);
  await choose(
    page,
    "unicode.txt",
    Buffer.from("\ufeffGröße\t<b>重さ</b>\r\n1,5\t2\r\n2,5\t4\r\n", "utf16le"),
  );
  await accept(page, 2);
  const { x, titles } = await data(page);
  assert.deepEqual(
    [x, titles],
    [
      [1.5, 2.5],
      ["Größe", "<b>重さ</b>"],
    ],
  );

  await press(page, "Your data");
  await page.getByRole("dialog").getByRole("textbox").fill("7\n9\n8");
  await page.getByRole("button", { name: "Continue" }).click();
  await accept(page, 3);
  assert.deepEqual((await data(page)).y, [7, 9, 8]);
});

test("a failed or cancelled import leaves the work as it was", async (t) => {
  const page = await openElement(site, t);
  const before = await sceneOf(page);
  for (const [name, content, cause] of [
    ["prose.txt", "Dear all,\nsee you soon\n", /number/],
    ["scene.json", '{"version":99}', /version/],
    ["book.xlsx", "", /Save it as CSV/],
  ]) {
    await drop(page, name, content);
    assert.match(await page.getByRole("dialog").getByRole("alert").textContent(), cause);
    await page.keyboard.press("Escape");
  }
  await drop(page, "long.csv", "1,2\n".repeat(600_000));
  await press(page, "Cancel");
  assert.equal(await page.getByRole("dialog").count(), 0);
  assert.deepEqual(await sceneOf(page), before);
});

test("a scene file can be dropped, and its author can forbid imports", async (t) => {
  const page = await openElement(site, t, { attributes: 'example="cars"' });
  const scene = await sceneOf(page);
  scene.data.y[0] = 33;
  scene.display.controls.locked = ["examples"];
  await drop(page, "scene.json", JSON.stringify(scene));
  await page.getByRole("button", { name: "Your data", disabled: true }).waitFor();
  assert.deepEqual(await sceneOf(page), scene);

  await drop(page, "marks.csv", MARKS);
  await paste(page, MARKS);
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("a file dropped during a lesson leaves it, and becomes the reader's own work", async (t) => {
  const page = await site.open(t, "/index.html#lesson=prior");
  await drawn(page);
  const lesson = page.getByRole("region", { name: "Lesson" });
  await drop(page, "marks.csv", MARKS);
  await press(page, "Cancel");
  assert.equal(await lesson.count(), 1);

  await drop(page, "marks.csv", MARKS);
  await accept(page, 3);
  assert.deepEqual([await lesson.count(), new URL(page.url()).hash], [0, ""]);
  assert.deepEqual(await onElement(page, (element) => [...element.snapshot().ys]), [52, 61, 70]);
  await page.locator(".unsaved").waitFor({ state: "detached" });
  await page.waitForFunction(() => history.state.id === history.state.copyOf);
  await page.reload();
  await drawn(page);
  assert.deepEqual((await data(page)).y, [52, 61, 70]);

  await onElement(page, (element) => element.setAttribute("lesson", "prior"));
  await lesson.waitFor();
  // Its fault comes to light only after many slices.
  const x = Array.from({ length: 50_000 }, (_, i) => i);
  await drop(page, "newer.json", JSON.stringify({ version: 99, data: { x, y: x } }));
  assert.match(await problem(page), /newer localbayes/);
  await press(page, "Cancel");
  assert.equal(await lesson.count(), 1);

  await drop(page, "scene.json", SCENE);
  await lesson.waitFor({ state: "detached" });
  assert.deepEqual(await onElement(page, (element) => [...element.snapshot().ys]), [3, 5]);
});

test("locked points refuse an import, and the dialog says so", async (t) => {
  const scene = { ...JSON.parse(SCENE), display: { controls: { locked: ["points"] } } };
  const page = await openElement(site, t, { scene });
  await drop(page, "marks.csv", MARKS);
  await press(page, "Plot 3 points");
  assert.match(await problem(page), /lock/i);
  assert.deepEqual((await data(page)).y, [3, 5]);
});

test("a scene or a lesson with a byte order mark opens, however it arrives", async (t) => {
  const set = (name) => (page, text) =>
    onElement(page, (element, given) => element.setAttribute(...given), [name, text]);
  const fetched = (name) => (page, text) => {
    site.routes[`/marked-${name}.json`] = text;
    return set(name)(page, `marked-${name}.json`);
  };
  const dropped = (page, text) => drop(page, "marked.json", text);
  const setScene = (page, text) => onElement(page, (element, given) => element.setScene(given), text);
  const lesson = `{"title": "Marked", "steps": [{"text": "Look", "scene": ${SCENE}}]}`;
  for (const [json, ways] of [
    [SCENE, [dropped, paste, set("scene"), fetched("src"), setScene]],
    [lesson, [dropped, paste, set("lesson"), fetched("lesson")]],
  ]) {
    for (const open of ways) {
      const page = await openElement(site, t);
      await open(page, `\ufeff${json}`);
      await page.waitForFunction(() => document.querySelector("local-bayes").getScene().data.y.length === 2);
      assert.deepEqual((await data(page)).y, [3, 5]);
    }
  }
});

test("src tells the reader which rows were left out", async (t) => {
  const page = await openElement(site, t, { attributes: 'src="marks.csv" x="hours" y="score"' });
  assert.deepEqual((await data(page)).y, [52, 61, 70]);
  assert.match(await page.getByRole("alert").textContent(), /2 rows left out\. Line 3: .* Line 5: /);
});

test("an ambiguous src names the attribute that settles it", async (t) => {
  const page = await openElement(site, t, { attributes: 'src="days.csv"' });
  assert.match(await page.getByRole("alert").textContent(), /03\/04\/2020.*date-order="day-first"/);
  await onElement(page, (element) => element.setAttribute("date-order", "month-first"));
  await page.getByRole("alert").waitFor({ state: "detached" });
  assert.equal((await data(page)).x[0], Date.UTC(2020, 2, 4) / 1000);
});

test("the table edits, adds and deletes points, and shares its selection with the plot", async (t) => {
  const x = Array.from({ length: 20 }, (_, i) => i);
  const page = await openElement(site, t, { options: { x, y: x.map((value) => value % 3) } });
  await press(page, "Data");
  await typeInto(page, "y in row 7", "2.5");
  await page.keyboard.type("oops\n");
  await page.getByRole("alert").filter({ hasText: "oops" }).waitFor();
  await page.keyboard.type("1.5\n");
  await press(page, "Delete row 5");
  assert.deepEqual((await data(page)).y.slice(3, 8), [0, 2, 2.5, 1.5, 2]);

  await press(page, "Add a point");
  await page.keyboard.type("4.25");
  await page.keyboard.press("Tab");
  await page.keyboard.type("1.75\n");
  const added = await data(page);
  assert.deepEqual([added.x.length, added.x.at(-1), added.y.at(-1)], [20, 4.25, 1.75]);

  await drawn(page);
  const second = await toClient(page, 1, 1);
  await page.mouse.click(second.x, second.y);
  await drawn(page);
  assert.equal(await page.locator("tr.selected th").textContent(), "2");
});

test("the table reaches every row of a long data set with only a few in the page", async (t) => {
  const page = await openElement(site, t);
  await onElement(page, (element) => {
    const x = Float64Array.from({ length: 400_000 }, (_, i) => i + 1);
    return element.load({ x, y: x.map(Math.sin), kernel: { kind: "none" } });
  });
  await press(page, "Data");
  const shown = async () => (await page.getByRole("rowheader").allTextContents()).map(Number);
  const rows = page.getByRole("group", { name: "The points" });
  await rows.evaluate((box) => box.scrollTo(0, box.scrollHeight));
  assert.equal(await page.getByRole("textbox", { name: "x in row 400000" }).inputValue(), "400000");
  const { length } = await shown();
  assert.ok(length >= 7 && length < 30, `${length} rows are in the page`);

  await typeInto(page, "Go to row", "123,456");
  assert.equal((await shown())[0], 123_456);
  await rows.hover();
  await page.mouse.wheel(0, 120);
  await page.getByRole("rowheader", { name: String(123_458 + length) }).waitFor();
});
