// One number: a plain name, its symbol, a slider and a box.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Field, Parameter, Section } from "#wasm";
import type { Session } from "./session.ts";
import { typeset } from "./symbols.ts";
import { entry, refusal } from "./widgets.ts";

interface Extras {
  /** Sits beside the box. */
  beside?: unknown;
  /** The parameter that edits go to, if it is not the one shown. */
  edits?: Parameter;
}

/** A slider has this many steps; an arrow key takes several at once. */
const STEPS = 1000;
const ARROW_STEPS: Record<string, number> = { ArrowLeft: -10, ArrowDown: -10, ArrowRight: 10, ArrowUp: 10 };

/** The fields that Rust lists for `section`, except those that the author has hidden. */
export function fields(
  session: Session,
  section: Section,
  extras?: (field: Field, index: number) => Extras,
): unknown {
  const shown = session.status.fields.filter(
    (field) => field.section === section && session.shows(field.control),
  );
  return repeat(
    shown,
    (field) => JSON.stringify(field.parameter),
    (each, index) => field(session, each, extras?.(each, index) ?? {}),
  );
}

function field(session: Session, found: Field, { beside, edits }: Extras): unknown {
  const { parameter, label, symbol, help } = found;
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
      <span title=${help ?? nothing}>${label} ${symbol ? html`<span class="symbol">${typeset(symbol)}</span>` : nothing}</span>
      ${beside}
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
