import { html, nothing } from "lit";
import { type Example, examples, freshSeed, type Group, Scene } from "#wasm";
import { experimentCards } from "./experiment.ts";
import { type Card, galleryButton, importScene, type Shelf } from "./gallery.ts";
import { recentWorkButton } from "./saved-work.ts";
import type { Session } from "./session.ts";
import { grouped } from "./text.ts";
import { changeTruth, formulaCard } from "./truth.ts";
import { button, select } from "./widgets.ts";

const GROUPS: Group[] = ["classic", "simulated", "two-inputs", "circular", "bishop", "hastie"];
const SIZES = [3, 10, 30, 100, 1000, 10_000, 100_000, 1_000_000];

const catalogue = (): Example[] => JSON.parse(examples());

export function exampleMenu(session: Session): unknown {
  if (!session.shows("examples")) return nothing;
  const { t, status } = session;
  const all = session.state(catalogue);
  const card = ({ id, title, summary }: Example): Card => ({
    id,
    title,
    summary,
    isCurrent: id === status.source.example,
    scene: () => Scene.example(id),
    choose: () => importScene(session, () => Scene.example(id)),
  });
  const [formula, experiments] = [formulaCard(session), experimentCards(session)];
  const shelf = (name: Group): Shelf => ({
    heading: t(`examples.${name}`),
    cards: [
      ...all.filter(({ group }) => group === name).map(card),
      ...(name === "simulated" ? [formula] : []),
    ],
  });
  return galleryButton(session, {
    kind: "examples",
    title: t("examples.label"),
    current: [...all.map(card), formula, ...experiments].find(({ isCurrent }) => isCurrent)?.title,
    disabled: session.isLocked("examples"),
    shelves: () => [...GROUPS.map(shelf), { heading: t("examples.experiments"), cards: experiments }],
    footer: session.host.element.savedWork && (() => recentWorkButton(session)),
  });
}

/** For simulated data: how many points to draw, and a way to draw them again. */
export function resampling(session: Session): unknown {
  const { t, status } = session;
  if (!status.truth || !session.allows("examples")) return nothing;
  const sizes = [...new Set([...SIZES, status.truth.size])].sort((a, b) => a - b);
  const choices = sizes.map((size): [number, string] => [size, grouped(size)]);
  return html`
    ${select(t("examples.size"), choices, status.truth.size, (size) => changeTruth(session, { size: String(size) }))}
    ${newSampleButton(session)}
  `;
}

export function newSampleButton(session: Session): unknown {
  if (!session.status.truth || session.status.experiment || !session.allows("examples")) return nothing;
  return button(session.t("examples.again"), () => changeTruth(session, { seed: freshSeed() }));
}
