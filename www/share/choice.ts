// The author's choice of what a reader sees and may change.

import { html, type TemplateResult } from "lit";
import type { Control, Panel } from "#wasm";
import { ACCESS, accessTo, byAccess, type Choice, CONTROLS, only, PANELS } from "../api/access.ts";
import { PRIOR_CONTROLS } from "../controls/prior.ts";
import type { Translate } from "../controls/text.ts";
import { checkbox, chips, select } from "../controls/widgets.ts";

const PRESETS = {
  slider: only(["width"]),
  priors: only(["points", "zoom", "width", ...PRIOR_CONTROLS, "history", "present"]),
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

/** `choice` is asked for afresh, because a second change can come before the first is rendered. */
export function switches(
  t: Translate,
  choice: () => Choice,
  change: (choice: Choice) => void,
): TemplateResult {
  const control = (name: Control): TemplateResult =>
    select(
      t(`share.control.${name}`),
      ACCESS[name].map((access) => [access, t(`share.${access}`)]),
      accessTo(name, choice()),
      (access) =>
        change({
          ...choice(),
          ...byAccess((other) => (other === name ? access : accessTo(other, choice()))),
        }),
    );
  const isHidden = (name: Panel): boolean => choice().hiddenPanels.includes(name);
  const panel = (name: Panel): TemplateResult =>
    checkbox(t(`panel.${name}`), !isHidden(name), (isShown) =>
      change({
        ...choice(),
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
