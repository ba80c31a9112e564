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
