// A button that removes or disables itself would leave the keyboard with the host page.

/** Runs `change`. If that takes away the focused element, what is left around it gets the focus. */
export function keepingFocus(app: HTMLElement, change: () => void): void {
  const focused = (app.getRootNode() as ShadowRoot).activeElement;
  const ancestors: HTMLElement[] = [];
  for (let parent = focused?.parentElement; parent; parent = parent.parentElement) ancestors.push(parent);
  change();
  if (focused?.isConnected && !focused.matches(":disabled")) return;

  const heir = ancestors.find((ancestor) => ancestor.isConnected);
  if (!heir) return;
  if (!heir.hasAttribute("tabindex")) {
    heir.tabIndex = -1;
    heir.addEventListener("blur", () => heir.removeAttribute("tabindex"), { once: true });
  }
  heir.focus({ preventScroll: true });
}
