// Play, step and scrub through the points, in any view. Nothing moves until the reader asks.

import { html, nothing } from "lit";
import type { Session } from "./session.ts";
import { slider } from "./slider.ts";
import { grouped } from "./text.ts";
import { button, iconButton } from "./widgets.ts";

const player = (): { timer?: ReturnType<typeof setTimeout> } => ({});

/** An author who withholds One at a time also decides whether a scene is stepped through. */
export function mayStartStepping({ status }: Session): boolean {
  return status.panels.includes("one-at-a-time");
}

/** How many points the fit on show has seen. */
export function pointsSeen({ status }: Session): number {
  return status.stepper?.seen ?? status.count;
}

/** Goes one point back or on, and says whether there was one. */
export function takeStep(session: Session, direction: -1 | 1): boolean {
  const { stepper } = session.status;
  const step = stepper?.neighbours[Number(direction > 0)];
  if (step === undefined || step === stepper?.seen) return false;
  goTo(session, step);
  return true;
}

/** Shows the fit to the first `step` points. Null ends the stepping. */
export function goTo(session: Session, step: number | null): void {
  pause(session);
  session.look({ step });
  // The next key may come before the next frame, and must start from here.
  session.drawNow();
}

export function transport(session: Session): unknown {
  const { t, status } = session;
  if (!status.stepper) return nothing;
  const { count } = status;
  const { seen, stops } = status.stepper;
  const position = stops.findIndex((stop) => stop >= seen);
  const scrub = (stop: number): void => {
    pause(session);
    session.look({ step: stops[stop] });
  };
  const isPlaying = session.state(player).timer !== undefined;
  const toggle = (): void =>
    isPlaying ? pause(session) : play(session, stops.find((stop) => stop > seen) ?? 0);
  const progress = t("step.count", { seen: grouped(seen), count: grouped(count) });
  const mayEnd = mayStartStepping(session) && status.view.panel !== "one-at-a-time";
  return html`<div class="transport wrap" role="group" aria-label=${t("step.start")}>
    ${iconButton(isPlaying ? "pause" : "play", t(isPlaying ? "step.pause" : "step.play"), toggle, !count)}
    ${iconButton("previous", t("step.previous"), () => takeStep(session, -1), !count)}
    ${iconButton("next", t("step.next"), () => takeStep(session, 1), !count)}
    ${slider({ label: t("step.seen"), text: progress, steps: stops.length - 1, step: position, disabled: !count, move: scrub })}
    <span>${progress}</span>
    ${status.view.panel === "one-at-a-time" ? button(t("step.restart"), () => goTo(session, 0), !count) : nothing}
    ${mayEnd ? iconButton("close", t("step.end"), () => goTo(session, null)) : nothing}
  </div>`;
}

function play(session: Session, step: number): void {
  const { editor } = session;
  const advance = (): void => {
    // Another editor is another step of a lesson, or the reader's own work.
    const isOnShow = session.editor === editor && session.host.element.isConnected;
    const next = isOnShow ? session.status.stepper?.stops.find((stop) => stop > step) : undefined;
    if (next === undefined) pause(session);
    else play(session, next);
  };
  // The first points change the most, so they get the most time.
  const taken = session.status.stepper?.stops.filter((stop) => stop <= step).length ?? 1;
  session.state(player).timer = setTimeout(advance, Math.max(50, 800 / Math.sqrt(taken)));
  session.look({ step });
}

function pause(session: Session): void {
  const state = session.state(player);
  clearTimeout(state.timer);
  state.timer = undefined;
  session.refresh();
}
