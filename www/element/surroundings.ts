// The toolbar and the sections of controls. A drag changes few of them, and has no time to find that out by rendering.

import type { Section, Status } from "#wasm";
import { curveControls } from "../controls/curve.ts";
import { experimentControls } from "../controls/experiment.ts";
import { kernelControls } from "../controls/kernel.ts";
import { layerControls } from "../controls/layers.ts";
import { moreControls } from "../controls/more.ts";
import { priorControls } from "../controls/prior.ts";
import { truthControls } from "../controls/truth.ts";
import type { LiveSession } from "./live-session.ts";
import { toolbar } from "./toolbar.ts";

/** What renders a part, and the fields that it shows. */
type Part = [(session: LiveSession) => unknown, ...Section[]];

const SECTIONS: Part[] = [
  [truthControls],
  [experimentControls],
  [kernelControls, "kernel"],
  [curveControls, "curve"],
  [priorControls, "process", "noise", "coefficient", "covariances"],
  [layerControls, "layers"],
  [moreControls, "more", "scale"],
];

const lastRendered = (): Map<Part[0], { key: string; content: unknown }> => new Map();

/** A part that a drag has left alone has the very same content as in the last frame. */
export function surroundings(session: LiveSession): { tools: unknown; sections: unknown[] } {
  const { status, refusal } = session;
  const rendered = session.state(lastRendered);
  if (status.isAtRest) rendered.clear();
  const shared = JSON.stringify([sideEffects(status), refusal]);
  const content = ([render, ...sections]: Part): unknown => {
    const fields = status.fields.filter(({ section }) => sections.includes(section));
    const key = shared + JSON.stringify(fields);
    if (rendered.get(render)?.key !== key) rendered.set(render, { key, content: render(session) });
    return rendered.get(render)?.content;
  };
  return { tools: content([toolbar]), sections: SECTIONS.map(content) };
}

/** What a drag may change besides the numbers in fields. */
function sideEffects({
  options,
  view,
  count,
  hasAutoWidth,
  hasSuggestedPrior,
  canUndo,
  canRedo,
}: Status): unknown[] {
  return [
    options.kernel?.kind,
    options.basis,
    view.step,
    count,
    hasAutoWidth,
    hasSuggestedPrior,
    canUndo,
    canRedo,
  ];
}
