// The controls and views, and how much of each a reader can be given.

import type { Complete, Control, Controls, Panel } from "#wasm";

export type Choice = Complete<Controls>;
type Access = "shown" | "locked" | "hidden";

const ANY: Access[] = ["shown", "locked", "hidden"];
/** A locked button would show nothing worth seeing. */
const BUTTON: Access[] = ["shown", "hidden"];

export const ACCESS: Record<Control, Access[]> = {
  points: ["shown", "locked"],
  zoom: ["shown", "locked"],
  width: ANY,
  kernel: ANY,
  basis: ANY,
  "noise-variance": ANY,
  "noise-confidence": ANY,
  "prior-mean": ANY,
  "prior-variance": ANY,
  layers: ANY,
  more: ANY,
  examples: ANY,
  history: BUTTON,
  share: BUTTON,
  export: BUTTON,
  present: BUTTON,
};
export const CONTROLS = Object.keys(ACCESS) as Control[];

export const PANELS: Panel[] = [
  "at-this-x",
  "coefficients",
  "noise",
  "one-at-a-time",
  "choose",
  "calibration",
  "equations",
  "data",
];

export function accessTo(control: Control, { hidden, locked }: Choice): Access {
  if (hidden.includes(control)) return withheld(control);
  if (!locked.includes(control)) return "shown";
  return ACCESS[control].includes("locked") ? "locked" : "hidden";
}

/** The least access that `control` can have. */
function withheld(control: Control): Access {
  return ACCESS[control].includes("hidden") ? "hidden" : "locked";
}

/** Withholds every control and view but these. */
export function only(shown: (Control | Panel)[]): Choice {
  const controls = byAccess((control) => (shown.includes(control) ? "shown" : withheld(control)));
  return { ...controls, hiddenPanels: PANELS.filter((panel) => !shown.includes(panel)) };
}

export function byAccess(accessOf: (control: Control) => Access): Omit<Choice, "hiddenPanels"> {
  const having = (access: Access): Control[] => CONTROLS.filter((control) => accessOf(control) === access);
  return { hidden: having("hidden"), locked: having("locked") };
}
