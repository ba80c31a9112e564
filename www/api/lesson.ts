// A lesson file, checked and turned into whole scenes. docs/teaching.md describes the format.

import type { Control, Panel, SceneDocument } from "#wasm";
import { CONTROLS, only, PANELS } from "./access.ts";
import * as check from "./arguments.ts";
import { openScene, readScene } from "./scene.ts";

/** Every scene is fitted as the file is read, so these keep that quick. */
const MOST_BYTES = 2_000_000;
const MOST_STEPS = 50;

/** No step takes these away with its `show`. */
const ALWAYS: Control[] = ["history", "share", "present"];

export interface LessonFile {
  title: string;
  steps: WrittenStep[];
}

interface WrittenStep extends Setting {
  text: string;
  try?: string;
  question?: Setting & Omit<LessonQuestion, "scene">;
}

/** How a step, or the answer to its question, differs from what came before. */
interface Setting {
  scene?: Partial<SceneDocument> | string;
  change?: object;
  show?: string[];
}

export interface Lesson {
  title: string;
  steps: LessonStep[];
}

export interface LessonStep {
  scene: SceneDocument;
  text: string;
  try?: string;
  question?: LessonQuestion;
}

export interface LessonQuestion {
  text: string;
  choices: string[];
  /** The right choice, counted from 1. */
  answer: number;
  explanation: string;
  /** What the answer reveals. */
  scene: SceneDocument;
}

/** Takes a lesson or its JSON text. An error names the step and the cause. */
export function readLesson(source: LessonFile | string): Lesson {
  if (typeof source === "string") checkLessonSize(source.length);
  const file: LessonFile =
    typeof source === "string" ? within("The lesson is not valid JSON", () => JSON.parse(source)) : source;
  const { title, steps } = check.object("lesson", file, ["title", "steps"]);
  const stage = stageHand();

  const readQuestion = (question: NonNullable<WrittenStep["question"]>): LessonQuestion => {
    check.object("question", question, [
      "text",
      "choices",
      "answer",
      "explanation",
      "scene",
      "change",
      "show",
    ]);
    return within("question", () => {
      const choices = listOf("choices", question.choices, 2, 6).map((choice) => words("choices", choice));
      const { answer } = question;
      if (!Number.isInteger(answer) || !choices[answer - 1])
        check.refuse("answer", `the number of a choice, from 1 to ${choices.length}`, answer);
      const [text, explanation] = (["text", "explanation"] as const).map((key) => words(key, question[key]));
      return { text, choices, answer, explanation, scene: stage(question) };
    });
  };
  const readStep = (step: WrittenStep): LessonStep => {
    check.object("step", step, ["text", "try", "question", "scene", "change", "show"]);
    return {
      text: words("text", step.text),
      try: step.try === undefined ? undefined : words("try", step.try),
      scene: stage(step),
      question: step.question === undefined ? undefined : readQuestion(step.question),
    };
  };
  return {
    title: words("title", title),
    steps: listOf("steps", steps, 1, MOST_STEPS).map((step, i) =>
      within(`Step ${i + 1}`, () => readStep(step)),
    ),
  };
}

export function checkLessonSize(bytes: number): void {
  if (bytes > MOST_BYTES) throw new Error("The lesson is larger than the limit of 2 MB.");
}

/** Whether text is meant as a lesson rather than as a scene or a table. */
export function isLessonText(text: string): boolean {
  return /^\s*\{/.test(text) && /"steps"\s*:/.test(text);
}

/** Gives the scene for each setting in turn. */
function stageHand(): (setting: Setting) => SceneDocument {
  let current: SceneDocument | undefined;
  let shown: string[] | undefined;
  return ({ scene, change = {}, show }) => {
    if (scene !== undefined) [current, shown] = [wholeScene(scene), undefined];
    if (!current) throw new Error("scene: the first step needs one");
    current = patched(current, check.object("change", change)) as SceneDocument;
    if (show !== undefined) shown = listOf("show", show, 0, 100).map(controlOrView);
    const result = shown ? showing(current, shown) : current;
    openScene(result).free();
    return result;
  };
}

function wholeScene(scene: NonNullable<Setting["scene"]>): SceneDocument {
  return typeof scene === "string" ? readScene(scene) : { version: 1, ...check.object("scene", scene) };
}

/** JSON Merge Patch (RFC 7396), except that an object that names a `kind` replaces the old one whole. */
function patched(before: unknown, change: unknown): unknown {
  if (!isObject(change) || "kind" in change) return change;
  const old = isObject(before) ? before : {};
  const changed = Object.entries(change).map(([key, value]) => [key, patched(old[key], value) ?? undefined]);
  return { ...old, ...Object.fromEntries(changed) };
}

function showing(scene: SceneDocument, shown: string[]): SceneDocument {
  const names = [...shown, ...ALWAYS, scene.view?.panel] as (Control | Panel)[];
  return { ...scene, display: { ...scene.display, controls: only(names) } };
}

function controlOrView(name: string): string {
  const known: string[] = [...CONTROLS, ...PANELS];
  return known.includes(name) ? name : check.refuse("show", `from ${known.join(", ")}`, name);
}

function words(field: string, value: unknown): string {
  return typeof value === "string" && value.trim() ? value : check.refuse(field, "some text", value);
}

function listOf<T>(field: string, list: T[], least: number, most: number): T[] {
  const fits = Array.isArray(list) && list.length >= least && list.length <= most;
  return fits ? list : check.refuse(field, `an array of ${least} to ${most} items`, list);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !check.isList(value);
}

function within<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Error(`${place}: ${(error as Error).message}`);
  }
}
