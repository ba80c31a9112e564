import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { type Example, examples, freshSeed, type Group } from "#wasm";
import type { Session } from "./session.ts";
import { button, select } from "./widgets.ts";

const GROUPS: Group[] = ["classic", "simulated", "two-inputs", "circular"];
const SIZES = [3, 10, 30, 100, 1000, 10_000, 100_000, 1_000_000];

const catalogue = (): Example[] => JSON.parse(examples());

export function exampleMenu(session: Session): unknown {
  if (!session.shows("examples")) return nothing;
  const { t, status } = session;
  const option = ({ id, title }: Example): unknown =>
    html`<option value=${id} .selected=${live(id === status.source.example)}>${title}</option>`;
  const group = (name: Group): unknown =>
    html`<optgroup label=${t(`examples.${name}`)}>${session
      .state(catalogue)
      .filter((entry) => entry.group === name)
      .map(option)}</optgroup>`;
  const load = (event: Event): void =>
    session.run({ loadExample: [(event.target as HTMLSelectElement).value, 1, null] });
  return html`<select class="examples" aria-label=${t("examples.label")} ?disabled=${session.isLocked("examples")} @change=${load}>
    <option disabled .selected=${live(!status.source.example)}>${t("examples.label")}</option>
    ${GROUPS.map(group)}
  </select>`;
}

/** For simulated data: how many points to draw, and a way to draw them again. */
export function resampling(session: Session): unknown {
  const { t, status } = session;
  const { example, truth } = status.source;
  if (!example || !truth || !session.allows("examples")) return nothing;
  const sizes = [...new Set([...SIZES, status.count])].sort((a, b) => a - b);
  const choices = sizes.map((size): [number, string] => [size, size.toLocaleString("en")]);
  return html`
    ${select(t("examples.size"), choices, status.count, (size) => session.run({ loadExample: [example, status.seed, size] }))}
    ${newSampleButton(session)}
  `;
}

export function newSampleButton(session: Session): unknown {
  const { example, truth } = session.status.source;
  if (!example || !truth || !session.allows("examples")) return nothing;
  return button(session.t("examples.again"), () => session.run({ resample: freshSeed() }));
}
