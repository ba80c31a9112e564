// A clicker sends Page Up and Page Down. A lesson takes them until it runs out, and then the host has them.

import type { Direction } from "./course.ts";
import type { Player } from "./player.ts";

const DIRECTIONS: Record<string, Direction | undefined> = { PageUp: -1, PageDown: 1 };

export const isClickerKey = (key: string): boolean => key in DIRECTIONS;

/** Listens until `signal` aborts. */
export function followClicker(player: Player, signal: AbortSignal): void {
  const pressed = (event: KeyboardEvent): void => {
    const direction = DIRECTIONS[event.key];
    if (!direction || event.ctrlKey || event.metaKey || !player.course?.canMove(direction)) return;
    if (!isMeantFor(player.element, event) || player.session.host.app.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    player.act((course) => course.move(direction));
  };
  addEventListener("keydown", pressed, { signal, capture: true });
}

/** Without the focus, a lesson must be in plain sight on a page that has no use for the keys to scroll. */
function isMeantFor(element: HTMLElement, event: Event): boolean {
  if (event.composedPath().includes(element) || element.hasAttribute("presenting")) return true;
  const { left, top, width, height } = element.getBoundingClientRect();
  const isInSight = element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  return isInSight && event.target === document.body && document.documentElement.scrollHeight <= innerHeight;
}
