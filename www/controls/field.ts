// One number: a plain name, its symbol, a slider and a box.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Field, Parameter } from "#wasm";
import type { Session } from "./session.ts";
import { entry, refusal } from "./widgets.ts";

interface FieldLook {
  label: string;
  symbol?: unknown;
  /** What the number means, shown on hover. */
  help?: string;
  /** Sits beside the box. */
  extra?: unknown;
  /** The parameter that edits go to, if it is not the one shown. */
  edits?: Parameter;
}

/** A slider has this many steps; an arrow key takes several at once. */
const STEPS = 1000;
const ARROW_STEPS: Record<string, number> = { ArrowLeft: -10, ArrowDown: -10, ArrowRight: 10, ArrowUp: 10 };

export function findField(session: Session, parameter: Parameter): Field | undefined {
  const wanted = JSON.stringify(parameter);
  return session.status.fields.find((field) => JSON.stringify(field.parameter) === wanted);
}

/** Nothing if the model has no such number, or the author has hidden it. */
export function field(
  session: Session,
  parameter: Parameter,
  { label, symbol, help, extra, edits }: FieldLook,
): unknown {
  const found = findField(session, parameter);
  if (!found || !session.shows(found.control)) return nothing;
  const [place, target] = [JSON.stringify(parameter), JSON.stringify(edits ?? parameter)];
  const disabled = session.isLocked(found.control);
  const slide = (step: number): void =>
    session.attempt((editor) => editor.slide(target, step / STEPS), place);
  const finish = (): void => session.finish();
  const arrow = (event: KeyboardEvent): void => {
    if (!(event.key in ARROW_STEPS)) return;
    event.preventDefault();
    slide(found.position * STEPS + ARROW_STEPS[event.key] * (found.position === 1 ? 3 : 1));
  };
  return html`<div class="field ${found.control}">
    <div class="row">
      <span title=${help ?? nothing}>${label} ${symbol ? html`<span class="symbol">${symbol}</span>` : nothing}</span>
      ${extra}
      ${entry(session, { place, label, value: found.value, disabled, enter: (typed) => session.editor.enter(target, typed) })}
    </div>
    <input
      type="range"
      max=${STEPS}
      aria-label=${label}
      aria-valuetext=${found.value}
      aria-description=${help ?? nothing}
      ?disabled=${disabled}
      .value=${live(String(Math.round(found.position * STEPS)))}
      .style=${`--filled:${found.position}`}
      @input=${(event: Event) => slide((event.target as HTMLInputElement).valueAsNumber)}
      @change=${finish}
      @pointerup=${finish}
      @keydown=${arrow}
      @keyup=${finish}
      @blur=${finish}
    />
    ${refusal(session, place)}
  </div>`;
}
