// Which lesson is open and how far the reader has come. The element's `lesson` and `step` attributes mirror it.

import { compactLesson } from "#wasm";
import { checkLessonSize, readLesson } from "../api/lesson.ts";
import { openScene } from "../api/scene.ts";
import type { Host, LessonPlayer, Session, StepAddress } from "../controls/session.ts";
import { messageOf } from "../controls/text.ts";
import { fetchText } from "../files/fetch.ts";
import { awaiting } from "../files/waiting.ts";
import { isPacked, packed, unpacked } from "../share/packed.ts";
import { addressIn, placesAt } from "../share/places.ts";
import { SCRIPT_ADDRESS } from "../share/script.ts";
import { isJson, isName } from "../share/step-address.ts";
import { Course } from "./course.ts";
import { prepareProse } from "./prose.ts";

export class Player implements LessonPlayer {
  course: Course | undefined;
  mayLeave = true;
  #source = "";
  #json = "";
  #packed: string | undefined;
  #latestRequest = 0;
  #preparing: Promise<void> | undefined;

  constructor(readonly session: Session) {}

  get element(): Host["element"] {
    return this.session.host.element;
  }

  get title(): string | undefined {
    return this.course?.lesson.title;
  }

  address(whole = false): StepAddress | undefined {
    if (!this.course) return undefined;
    const isUrl = ![isName, isJson, isPacked].some((is) => is(this.#source));
    const lesson =
      whole || isJson(this.#source)
        ? this.#whole()
        : (isUrl && addressIn(this.element, "lesson")) || this.#source;
    return { lesson, step: String(this.course.index + 1) };
  }

  /** Does what the attributes ask, or says why it cannot. */
  async follow(): Promise<void> {
    const { element, session } = this;
    const request = ++this.#latestRequest;
    const source = element.getAttribute("lesson");
    if (!source) return this.leave();
    const asked = (): number => Number(element.getAttribute("step") ?? 1) - 1;
    try {
      if (source !== this.#source) {
        const json = await this.#read(source);
        if (request !== this.#latestRequest) return;
        this.#begin(json, source);
        this.mayLeave = session.isStandalone;
      } else if (asked() === this.course?.index) return;
      this.act((course) => course.goTo(asked()));
      await this.#preparing;
    } catch (error) {
      if (request !== this.#latestRequest) return;
      this.#end();
      this.#refuse(error);
    }
  }

  open(json: string, name?: string): void {
    this.#begin(json, name);
    this.act((course) => course.restart());
  }

  /** Opens one of the element's `lessons`, or says why it cannot. */
  start(name: string): void {
    try {
      this.open(JSON.stringify(this.element.lessons?.[name]), name);
    } catch (error) {
      this.#refuse(error);
    }
  }

  /** Changes the reader's place in the lesson, and shows the scene there. */
  act(action: (course: Course) => void): void {
    if (!this.course) return;
    action(this.course);
    this.session.setAside(openScene(this.course.scene));
    this.element.setAttribute("lesson", this.#source);
    this.element.setAttribute("step", String(this.course.index + 1));
    this.#announce();
  }

  leave(): void {
    if (!this.course) return;
    this.#end();
    for (const name of ["lesson", "step"]) this.element.removeAttribute(name);
    this.#announce();
  }

  #begin(json: string, source?: string): void {
    this.course = new Course(readLesson(json));
    this.#preparing = prepareProse(this.course.lesson).then(
      () => this.session.refresh(),
      (error) => this.session.report(error),
    );
    [this.#json, this.#packed] = [json.trim(), undefined];
    this.#source = source ?? this.#whole();
  }

  #whole(): string {
    this.#packed ??= packed(compactLesson(this.#json));
    return this.#packed;
  }

  #end(): void {
    [this.course, this.#source, this.mayLeave] = [undefined, "", true];
    this.session.setAside(undefined);
  }

  #refuse(error: unknown): void {
    this.session.report(this.session.t("lesson.refused", { cause: messageOf(error) }));
  }

  #announce(): void {
    this.element.dispatchEvent(new Event("stepchange", { bubbles: true }));
  }

  async #read(source: string): Promise<string> {
    const { element, session } = this;
    if (isJson(source)) return source;
    if (isPacked(source)) return unpacked(source);
    const fetched = (address: string): Promise<string> =>
      awaiting(element, "lesson", session.t, fetchText(address, session.t, checkLessonSize)).then((pieces) =>
        pieces.join(""),
      );
    if (!isName(source)) return fetched(source);
    const listed = Object.entries(element.lessons ?? {}).find(([name]) => name === source);
    if (listed) return JSON.stringify(listed[1]);
    const site = addressIn(element, "site");
    const beside = site ? placesAt(site).script : SCRIPT_ADDRESS || document.baseURI;
    return fetched(new URL(`lessons/${source}.json`, beside).href);
  }
}
