import assert from "node:assert/strict";

/** Compares numbers, or nested lists of them with the same shape. */
export function assertNear(actual, expected, tolerance, what = "the value") {
  if (typeof expected === "number") {
    const isNear = Math.abs(actual - expected) <= tolerance;
    assert.ok(isNear, `${what}: ${actual} is not within ${tolerance} of ${expected}`);
    return;
  }
  assert.equal(actual.length, expected.length, `the length of ${what}`);
  for (let i = 0; i < expected.length; i++) assertNear(actual[i], expected[i], tolerance, `${what}[${i}]`);
}
