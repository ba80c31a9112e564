import { html, nothing, type TemplateResult } from "lit";
import type { CalibrationReadout } from "#wasm";
import { figure } from "../controls/figure.ts";
import { legend } from "../controls/legend.ts";
import type { Session } from "../controls/session.ts";
import { pointsSeen } from "../controls/stepper.ts";
import { grouped } from "../controls/text.ts";
import { button, checkbox } from "../controls/widgets.ts";

export function calibration(session: Session, readout: CalibrationReadout): TemplateResult {
  const { t, status } = session;
  const { level, hasTrueCurve, lacksTruth, points } = readout;
  const truth = t(hasTrueCurve ? "calibration.trueCurve" : "calibration.currentFit");
  const caption = html`<p class="caption">${t("calibration.caption", { truth, level })}</p>`;
  if (!points || lacksTruth) {
    const cause = t(
      lacksTruth ? "calibration.noTruth" : status.count ? "step.noneSeen" : "calibration.noPoints",
    );
    return html`${caption}<div class="parts"><p class="missing note">${cause}</p></div>`;
  }
  const thinned = { points: grouped(points), count: grouped(pointsSeen(session)) };
  const notes = [
    readout.canCompare && status.view.compare && t("calibration.ways"),
    t("calibration.error"),
    t("calibration.bias"),
    !hasTrueCurve && t("calibration.flattering"),
    points < pointsSeen(session) && t("calibration.thinned", thinned),
  ];
  return html`${caption}
    <div class="parts">
      ${figure(session, "calibration-credible", t("calibration.credible"), false)}
      ${figure(session, "calibration-predictive", t("calibration.predictive"), false)}
      <div class="coverage">
        ${progress(session, readout.rounds)} ${table(session, readout)}
        ${readout.canCompare ? checkbox(t("calibration.compare"), !!status.view.compare, (compare) => session.look({ compare })) : nothing}
        <p class="note">${notes.filter(Boolean).join(" ")}</p>
      </div>
    </div>`;
}

function progress(session: Session, [done, planned]: number[]): TemplateResult {
  const { t, status } = session;
  const { stopped } = status.view;
  const toggle = (): void => session.look({ stopped: !stopped });
  return html`<div class="row">
    <progress max=${planned} value=${done} aria-label=${t("calibration.progress")}></progress>
    <small>${t("calibration.rounds", { done, planned })}</small>
    ${button(t(stopped ? "calibration.continue" : "calibration.stop"), toggle, done === planned)}
  </div>`;
}

function table({ t }: Session, { ways }: CalibrationReadout): unknown {
  if (!ways.length) return nothing;
  const cell = (rate: number | null): TemplateResult =>
    html`<td>${rate === null ? "–" : `${(100 * rate).toFixed(1)}%`}</td>`;
  return html`<table>
    <tr>
      <th scope="col"><small>${t("calibration.overall")}</small></th>
      <th scope="col">${t("calibration.credibleShort")}</th>
      <th scope="col">${t("calibration.predictiveShort")}</th>
    </tr>
    ${ways.map(([entry, rates]) => html`<tr><th scope="row">${legend([entry])}</th>${rates.map(cell)}</tr>`)}
  </table>`;
}
