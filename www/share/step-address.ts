// A step of a lesson, as the element's attributes and as a link's fragment.

import type { StepAddress } from "../controls/session.ts";

/** Safari stops at about 80,000 characters. */
const LONGEST_FRAGMENT = 64_000;

export function isName(lesson: string): boolean {
  return /^[\w-]+$/.test(lesson);
}

export function isJson(lesson: string): boolean {
  return /^\s*\{/.test(lesson);
}

/** `lesson=…&step=…`, unless the lesson is too large for a link. */
export function stepFragment(address: StepAddress): string | undefined {
  const fragment = String(new URLSearchParams(address));
  return fragment.length <= LONGEST_FRAGMENT ? fragment : undefined;
}

export function stepInFragment(hash: string): StepAddress | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  const lesson = fields.get("lesson");
  return lesson ? { lesson, step: fields.get("step") ?? "1" } : undefined;
}
