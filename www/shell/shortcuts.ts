// The keys that work anywhere in the element.

import type { Session } from "./session.ts";

export function handleShortcut(session: Session, event: KeyboardEvent): void {
  if (event.defaultPrevented || isTyping(event)) return;
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y") && session.allows("history")) {
    event.preventDefault();
    session.attempt((editor) => (key === "y" || event.shiftKey ? editor.redo() : editor.undo()));
  }
}

/** Text that is not entered yet has its own undo. */
function isTyping({ target }: KeyboardEvent): boolean {
  return (
    target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && "draft" in target.dataset)
  );
}
