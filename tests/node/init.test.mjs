import assert from "node:assert/strict";
import { test } from "node:test";

test("importing starts nothing, and init starts one instance without fetching", async (t) => {
  const fetch = t.mock.method(globalThis, "fetch");
  const instantiate = t.mock.method(WebAssembly, "instantiate");
  // Node instantiates modules of its own, but never from an ArrayBuffer.
  const ours = () => instantiate.mock.calls.filter(({ arguments: [bytes] }) => bytes instanceof ArrayBuffer);

  const { init } = await import("localbayes");
  assert.equal(ours().length, 0);

  await Promise.all([init(), init()]);
  await init();
  assert.equal(ours().length, 2); // The unpacker, and the module itself.
  assert.equal(fetch.mock.callCount(), 0);
});
