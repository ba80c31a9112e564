// The recipes of docs/embedding.md, in the real Quarto, MkDocs Material and JupyterLab.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import sirv from "sirv";
import { serve } from "../../scripts/serve.mjs";
import { setUpJupyterLab, setUpMkDocs, setUpQuarto } from "../../scripts/setup/hosts.mjs";
import { DIST, startSite } from "../browser/browser.mjs";
import { drawn, onElement, sceneOf, toClient } from "../browser/user.mjs";
import { assertEdited, edit, SCENE } from "./exercise.mjs";
import { folderWith, runIn, startServer } from "./programs.mjs";

const site = await startSite();
after(site.close);

const SCRIPT = readFileSync(new URL("localbayes.js", DIST));
const VIEWPORT = { width: 1500, height: 1100 };

/** The scene as in a share link, which has nothing that Markdown would change. */
const ELEMENT = `<local-bayes scene="${deflateSync(SCENE).toString("base64url")}"></local-bayes>`;

/** Opens a page of another server than the site's. */
async function visit(t, address) {
  const page = await site.browser.newPage({ viewport: VIEWPORT });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(address);
  return page;
}

const turns = (page, scheme) => page.locator(`local-bayes .app.${scheme}`).waitFor();

/** Renders one self-contained file, and opens it from the disk with nothing beside it. */
function openQuarto(t, format, body) {
  const header = ["title: Lecture", `format: ${format}`, "embed-resources: true", "html-math-method: mathml"];
  const script = ["include-in-header:", '  text: <script src="localbayes.js"></script>'];
  const folder = folderWith({
    "lecture.qmd": ["---", ...header, ...script, "---", "", body].join("\n"),
    "localbayes.js": SCRIPT,
  });
  runIn(folder, [...setUpQuarto(), "render", "lecture.qmd"]);
  rmSync(join(folder, "localbayes.js"));
  return site.open(t, pathToFileURL(join(folder, "lecture.html")), { viewport: VIEWPORT });
}

const rawHtml = (html) => ["```{=html}", html, "```"].join("\n");

test("a Quarto document", async (t) => {
  await edit(await openQuarto(t, "html", rawHtml(ELEMENT)));
});

test("Quarto slides", async (t) => {
  const sized = ELEMENT.replace(" ", ' style="height:600px" ');
  const page = await openQuarto(
    t,
    "revealjs",
    `## One\n\n## Two\n\n## Three\n\n## Try it\n\n${rawHtml(sized)}\n\n## End`,
  );
  await page.waitForFunction(() => Reveal.isReady());
  for (let slide = 0; slide < 4; slide++) await page.keyboard.press("PageDown");
  await page.waitForFunction(() => document.getAnimations().length === 0);
  await edit(page);
  assert.deepEqual(await page.evaluate(() => [Reveal.getIndices().h, Reveal.isPaused()]), [4, false]);
  await page.keyboard.press("PageDown");
  assert.equal(await page.evaluate(() => Reveal.getIndices().h), 5);
});

test("MkDocs Material, with instant navigation and its dark toggle", async (t) => {
  let files;
  const { server, origin } = await serve((request, response) => files(request, response));
  t.after(() => server.close());
  const toggle = (scheme, name) => ({ scheme, toggle: { icon: "material/brightness-4", name } });
  const folder = folderWith({
    "mkdocs.yml": JSON.stringify({
      site_name: "Course",
      site_url: origin,
      theme: {
        name: "material",
        font: false,
        features: ["navigation.instant"],
        palette: [toggle("default", "Go dark"), toggle("slate", "Go light")],
      },
      extra_javascript: ["localbayes.js"],
    }),
    "docs/localbayes.js": SCRIPT,
    "docs/index.md": "# Home\n\n[To the lesson](lesson.md)",
    "docs/lesson.md": `# Lesson\n\n<div>${ELEMENT}</div>\n\n[To the start](index.md)`,
  });
  runIn(folder, [...setUpMkDocs(), "build"]);
  files = sirv(join(folder, "site"));

  const page = await visit(t, origin);
  await page.waitForLoadState("networkidle");
  await page.evaluate(() => Object.assign(window, { isFirstLoad: true }));
  for (const link of ["To the lesson", "To the start", "To the lesson"]) await page.getByText(link).click();
  await edit(page);
  // Material's own N and P turn the page.
  await page.getByRole("application").press("p");
  await turns(page, "light");
  await page.getByTitle("Go dark").click();
  await turns(page, "dark");
  assertEdited(await sceneOf(page));
  assert.ok(await page.evaluate(() => window.isFirstLoad), "no navigation reloaded the page");
});

test("JupyterLab", async (t) => {
  const source = [
    "from IPython.display import HTML, Javascript, display",
    `display(Javascript(filename="localbayes.js"), HTML('${ELEMENT}'))`,
  ].join("\n");
  const cells = [{ id: "plot", cell_type: "code", source, metadata: {}, outputs: [], execution_count: null }];
  const kernelspec = { name: "python3", display_name: "Python 3" };
  const folder = folderWith({
    "lesson.ipynb": JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: { kernelspec }, cells }),
    "localbayes.js": SCRIPT,
  });
  const [command, home, token] = [setUpJupyterLab(), folderWith(), randomUUID()];
  const server = await startServer(
    (port) => [
      ...command,
      ...[
        "--no-browser",
        "--ip=127.0.0.1",
        `--port=${port}`,
        `--notebook-dir=${folder}`,
        "--expose-app-in-browser",
      ],
      ...["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"],
      "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
      ...(process.getuid?.() === 0 ? ["--allow-root"] : []),
    ],
    { JUPYTER_TOKEN: token, JUPYTER_CONFIG_DIR: home, JUPYTER_DATA_DIR: home, IPYTHONDIR: home },
  );
  t.after(server.stop);

  const page = await visit(t, `${server.origin}/lab/tree/lesson.ipynb?token=${token}`);
  await page.getByText(/\| Idle/).waitFor({ timeout: 120_000 });
  await page.locator(".jp-Notebook .cm-content").click();
  await page.keyboard.press("Control+Enter");
  await drawn(page);
  await edit(page);

  // The notebook's own keys would insert a cell, delete this one and make it Markdown.
  for (const key of "addm") await page.getByRole("application").press(key);
  assert.deepEqual(
    [await page.locator(".jp-Cell").count(), await page.locator(".jp-CodeCell").count()],
    [1, 1],
  );

  const { x, y } = await toClient(page, 1, 1);
  await page.mouse.click(x, y, { button: "right" });
  assert.equal(await onElement(page, (element) => element.getScene().data.x.length), 4);
  assert.equal(await page.locator(".lm-Menu").count(), 0);

  await page.evaluate(
    () => void jupyterapp.commands.execute("apputils:change-theme", { theme: "JupyterLab Dark" }),
  );
  await turns(page, "dark");
});
