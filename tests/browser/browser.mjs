// Serves the built site on loopback and opens it in Chromium.
//
//   const site = await startSite({ "/host.html": "<script src='/localbayes.js'></script>…" });
//   after(site.close);
//   test("…", async (t) => { const page = await site.open(t, "/host.html"); … });

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { CHROMIUM_FLAGS } from "../../scripts/chromium.mjs";
import { serve } from "../../scripts/serve.mjs";
import { setUpPrograms } from "../../scripts/setup/programs.mjs";

const ROOT = new URL("../../", import.meta.url);

/** The file:// address of dist/, with a final slash. */
export const DIST = new URL("dist/", ROOT);

/**
 * Serves dist/ at `/`, installed packages at `/node_modules/`, and `routes`, which maps a path to its HTML or
 * to `{ body, headers, status }`. Tests may add to `site.routes` later.
 */
export async function startSite(routes = {}) {
  const { server, origin } = await serve(handler(routes));
  const executablePath = setUpPrograms("CHROMIUM").CHROMIUM;
  const browser = await chromium.launch({ executablePath, args: CHROMIUM_FLAGS });

  /**
   * Opens a path or a file:// address in a fresh profile that closes with the test `t`. The test fails on an
   * uncaught exception or console error that `expectedErrors` does not match, and on any request that leaves
   * the server. Other options are those of Playwright's `newContext`.
   */
  async function open(t, address, { expectedErrors, ...options } = {}) {
    const context = await browser.newContext({ baseURL: origin, ...options });
    const problems = watch(context, origin, expectedErrors);
    t.after(async () => {
      await context.close();
      assert.deepEqual(problems, []);
    });
    const page = await context.newPage();
    await page.goto(String(address));
    return page;
  }

  async function close() {
    await browser.close();
    server.close();
  }

  return { origin, routes, browser, open, close };
}

function handler(routes) {
  const [dist, project] = [DIST, ROOT].map((folder) => sirv(fileURLToPath(folder), { dev: true }));
  return (request, response) => {
    const [path] = request.url.split("?");
    const route = path === "/favicon.ico" ? { status: 204 } : routes[path];
    if (route === undefined) return (path.startsWith("/node_modules/") ? project : dist)(request, response);

    const { body, headers = {}, status = 200 } = typeof route === "string" ? { body: route } : route;
    response.setHeader("content-type", "text/html; charset=utf-8");
    response.writeHead(status, headers).end(body);
  };
}

/** A list that grows with whatever goes wrong in any page of `context`. */
function watch(context, origin, expectedErrors) {
  const problems = [];
  const report = (error) => expectedErrors?.test(error) || problems.push(error);
  context.on("weberror", (event) => report(`Uncaught: ${event.error().stack || event.error().message}`));
  context.on("console", (message) => message.type() === "error" && report(`Console: ${message.text()}`));
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol.startsWith("http") && url.origin !== origin) problems.push(`Left the server: ${url}`);
  });
  return problems;
}
