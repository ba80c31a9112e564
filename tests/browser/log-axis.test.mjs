// The logarithmic axis, from the import dialog to the equations.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startSite } from "./browser.mjs";
import { drawn, drop, openElement, press, sceneOf, spoken, toClient, typeInto } from "./user.mjs";

const site = await startSite();
after(site.close);

const doses = [0, 0.001, 0.01, 0.1, 1, 10, 100, 1000].flatMap((dose) => [dose, dose, dose]);
const responses = doses.map((dose, i) => 100 / (1 + dose) + 2 * ((i % 3) - 1));

test("imported doses get an axis of ratios, and a width that is a factor", async (t) => {
  const page = await openElement(site, t);
  await drop(
    page,
    "doses.csv",
    ["dose,response", ...doses.map((dose, i) => [dose, responses[i]])].join("\n"),
  );
  await page.getByText("A point of weight 2 is as precise as two points").waitFor();
  await press(page, "Plot 24 points");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await drawn(page);

  const [a, b, c] = await Promise.all([0.1, 1, 10].map((dose) => toClient(page, dose, 50)));
  assert.ok(Math.abs(c.x - b.x - (b.x - a.x)) < 0.1);
  assert.match(await spoken(page), /logarithmic/);
  await typeInto(page, "Kernel width", "×3");
  assert.ok(Math.abs((await sceneOf(page)).model.kernel.width - Math.log(3)) < 1e-12);

  await press(page, "Data");
  await press(page, "Add a point");
  const added = (await sceneOf(page)).data.x.at(-1);
  assert.ok(added > 0.1 && added < 1, `${added}`);
});

test("the equations define the position, the widened h and the new point's weight", async (t) => {
  const kernel = { width: 1, widen: true };
  const options = { x: doses, y: responses, xTransform: "log", kernel, newWeight: 20 };
  const page = await openElement(site, t, { options });
  await press(page, "Equations");
  await typeInto(page, "Position of the query line", 1);
  const working = (await page.locator(".working").textContent()).replace(/\s+/g, "");
  // The four nearest doses are one, one, two and two decades away.
  const h = Math.hypot(1, 0.4 * Math.LN10 * Math.sqrt(2.5)).toPrecision(4);
  for (const part of ["L(x)=asinh(2x0.001)", "t=L(x)−", "|L(x)−L(q)|", `=${h}`, "w=20"]) {
    assert.ok(working.includes(part), part);
  }
});
