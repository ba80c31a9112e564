// The page for iframes: it shows the scene in its address, and stores nothing.

import { element, linkInAddress, show, translateAsAsked } from "./page/address.ts";

translateAsAsked();
element.firstScene = (open) => openLink(open);
addEventListener("hashchange", () => openLink(show));

function openLink(open: (scene: string) => unknown): void {
  const link = linkInAddress();
  if (link) open(link);
}
