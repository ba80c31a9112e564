// The author's choice of what a reader sees and may change.

import { html, type TemplateResult } from "lit";
import type { ControlsChange, Handout } from "#wasm";
import type { Translate } from "../controls/text.ts";
import { checkbox, chips, select } from "../controls/widgets.ts";

export function readersChoice(
  t: Translate,
  { presets, access, panels }: Handout,
  change: (change: ControlsChange) => void,
): TemplateResult {
  const presetChips = chips(
    t("share.readers"),
    presets.map(([name]) => [name, t(`share.preset.${name}`)]),
    presets.find(([, isChosen]) => isChosen)?.[0],
    (preset) => preset && change({ preset }),
  );
  const controls = access.map(([control, chosen, choices]) =>
    select(
      t(`share.control.${control}`),
      choices.map((choice) => [choice, t(`share.${choice}`)]),
      chosen,
      (choice) => change({ access: [control, choice] }),
    ),
  );
  const views = panels.map(([panel, isOffered]) =>
    checkbox(t(`panel.${panel}`), isOffered, (on) => change({ offer: [panel, on] })),
  );
  return html`<div class="choice">
    <h3>${t("share.readers")}</h3>
    ${presetChips}
    <details><summary>${t("share.controls")}</summary><div class="access">${controls}</div></details>
    <details><summary>${t("share.views")}</summary><div class="checks">${views}</div></details>
  </div>`;
}
