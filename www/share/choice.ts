// The author's choice of what a reader sees and may change.

import { html, type TemplateResult } from "lit";
import type { Complete, Control, Controls, Panel } from "#wasm";
import { checkbox, chips, select } from "../controls/widgets.ts";
import type { Translate } from "../shell/text.ts";

export type Choice = Complete<Controls>;
type Access = "shown" | "locked" | "hidden";

const ANY: Access[] = ["shown", "locked", "hidden"];
/** A locked button would show nothing worth seeing. */
const BUTTON: Access[] = ["shown", "hidden"];

const ACCESS: Record<Control, Access[]> = {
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
const CONTROLS = Object.keys(ACCESS) as Control[];

const PANELS: Panel[] = [
  "at-this-x",
  "coefficients",
  "noise",
  "one-at-a-time",
  "choose",
  "calibration",
  "equations",
  "data",
];

const PRIORS: Control[] = ["noise-variance", "noise-confidence", "prior-mean", "prior-variance"];

const PRESETS = {
  slider: only(["width"]),
  priors: only(["points", "zoom", "width", ...PRIORS, "history", "present"]),
  fixedData: { hidden: ["examples"], locked: ["points"], hiddenPanels: [] },
  everything: { hidden: [], locked: [], hiddenPanels: [] },
} satisfies Record<string, Choice>;
type Preset = keyof typeof PRESETS;

export function presets(t: Translate, choice: Choice, change: (choice: Choice) => void): TemplateResult {
  const names = Object.keys(PRESETS) as Preset[];
  return chips<Preset | undefined>(
    t("share.readers"),
    names.map((name) => [name, t(`share.preset.${name}`)]),
    names.find((name) => JSON.stringify(PRESETS[name]) === JSON.stringify(choice)),
    (name) => name && change(PRESETS[name]),
  );
}

export function switches(t: Translate, choice: Choice, change: (choice: Choice) => void): TemplateResult {
  const control = (name: Control): TemplateResult =>
    select(
      t(`share.control.${name}`),
      ACCESS[name].map((access) => [access, t(`share.${access}`)]),
      accessTo(name, choice),
      (access) =>
        change({
          ...choice,
          ...byAccess((other) => (other === name ? access : accessTo(other, choice))),
        }),
    );
  const isHidden = (name: Panel): boolean => choice.hiddenPanels.includes(name);
  const panel = (name: Panel): TemplateResult =>
    checkbox(t(`panel.${name}`), !isHidden(name), (isShown) =>
      change({
        ...choice,
        hiddenPanels: PANELS.filter((other) => (other === name ? !isShown : isHidden(other))),
      }),
    );
  return html`
    <details>
      <summary>${t("share.controls")}</summary>
      <div class="access">${CONTROLS.map(control)}</div>
    </details>
    <details>
      <summary>${t("share.views")}</summary>
      <div class="checks">${PANELS.map(panel)}</div>
    </details>
  `;
}

function accessTo(control: Control, { hidden, locked }: Choice): Access {
  if (hidden.includes(control)) return withheld(control);
  if (!locked.includes(control)) return "shown";
  return ACCESS[control].includes("locked") ? "locked" : "hidden";
}

/** The least access that `control` can have. */
function withheld(control: Control): Access {
  return ACCESS[control].includes("hidden") ? "hidden" : "locked";
}

function only(shown: Control[]): Choice {
  const controls = byAccess((control) => (shown.includes(control) ? "shown" : withheld(control)));
  return { ...controls, hiddenPanels: PANELS };
}

function byAccess(accessOf: (control: Control) => Access): Omit<Choice, "hiddenPanels"> {
  const having = (access: Access): Control[] => CONTROLS.filter((control) => accessOf(control) === access);
  return { hidden: having("hidden"), locked: having("locked") };
}
