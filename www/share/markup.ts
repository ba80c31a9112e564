// The HTML that carries a scene to another page.

import type { StepAddress } from "../controls/session.ts";
import type { Places } from "./places.ts";
import { scriptText } from "./script.ts";

/** The attributes that say what to show. */
type Content = { scene: string | string[] } | StepAddress;

/** A long value is in pieces. */
type Attributes = Record<string, string | string[] | undefined>;

/** With this class, reveal.js fits a box to the rest of its slide. */
const FILLS_SLIDE = { class: "r-stretch" };

export function elementSnippet(content: Content, { script, page }: Places, text?: string): string {
  // From another site the element cannot look for our pages, which its own Share links to.
  const site = page && new URL(".", page).href;
  const element = tag("local-bayes", { ...FILLS_SLIDE, site, ...content, text });
  return script ? `${tag("script", { src: script })}\n${element}` : element;
}

export function iframeSnippet(src: string, title: string, height: number): string {
  const size = { ...FILLS_SLIDE, width: "100%", height: String(height), frameborder: "0" };
  return tag("iframe", { title, ...size, allow: "fullscreen; clipboard-write", src });
}

/** A page that needs nothing else: it holds the running script, the scene and any translation. It comes in pieces. */
export function* offlinePage(content: Content, title: string, text?: string): Generator<string> {
  // The script's own strings mention script tags, which the HTML parser would act on.
  const script = scriptText().replace(/<(?=\/?script)/gi, "\\x3C");
  yield `<!doctype html>
<html lang="${escaped(document.documentElement.lang || "en")}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<style>html,body,main,local-bayes{height:100%;margin:0;color-scheme:light dark;--localbayes-border:none;--localbayes-radius:0}</style>
<main>`;
  yield* tagInPieces("local-bayes", { standalone: "", text, ...content });
  yield `</main>
<script>${script}</script>
</html>
`;
}

function tag(name: string, attributes: Attributes): string {
  return [...tagInPieces(name, attributes)].join("");
}

function* tagInPieces(name: string, attributes: Attributes): Generator<string> {
  yield `<${name}`;
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    yield ` ${key}="`;
    for (const piece of [value].flat()) yield escaped(piece);
    yield '"';
  }
  yield `></${name}>`;
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
