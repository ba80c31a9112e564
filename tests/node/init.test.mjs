import assert from "node:assert/strict";
import { test } from "node:test";

test("importing starts nothing, and init starts one instance without fetching", async (t) => {
  const fetch = t.mock.method(globalThis, "fetch");
  const instantiate = t.mock.method(WebAssembly, "instantiateStreaming");

  const { init } = await import("localbayes");
  assert.equal(instantiate.mock.callCount(), 0);

  await Promise.all([init(), init()]);
  await init();
  assert.equal(instantiate.mock.callCount(), 1);
  assert.equal(fetch.mock.callCount(), 0);
});
