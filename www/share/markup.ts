// The HTML that carries a scene to another page.

import type { StepAddress } from "../controls/session.ts";
import { ENGLISH, type TextKey, type TextTable } from "../controls/text.ts";
import { scriptText } from "./script.ts";

/** The attributes that say what to show. */
type Content = { scene: string } | StepAddress;

export function elementSnippet(content: Content, script?: string, translation?: string): string {
  // With this class, reveal.js fits the element to the rest of its slide.
  const element = tag("local-bayes", { class: "r-stretch", ...content, text: translation });
  return script ? `${tag("script", { src: script })}\n${element}` : element;
}

export function iframeSnippet(src: string, title: string, height: number): string {
  const allow = "fullscreen; clipboard-write";
  return tag("iframe", { title, width: "100%", height: String(height), frameborder: "0", allow, src });
}

/** A page that needs nothing else: it holds the running script, the scene and any translation. */
export function offlinePage(content: Content, title: string, table: TextTable): string {
  const translated = Object.entries(table).filter(([key, value]) => value !== ENGLISH[key as TextKey]);
  const text = translated.length
    ? `data:application/json,${encodeURIComponent(JSON.stringify(Object.fromEntries(translated)))}`
    : undefined;
  // The script's own strings mention script tags, which the HTML parser would act on.
  const script = scriptText().replace(/<(?=\/?script)/gi, "\\x3C");
  return `<!doctype html>
<html lang="${escaped(document.documentElement.lang || "en")}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<style>html,body,main,local-bayes{height:100%;margin:0;color-scheme:light dark;--localbayes-border:none;--localbayes-radius:0}</style>
<main>${tag("local-bayes", { standalone: "", text, ...content })}</main>
<script>${script}</script>
</html>
`;
}

function tag(name: string, attributes: Record<string, string | undefined>): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${escaped(value)}"`,
  );
  return `<${name}${written.join("")}></${name}>`;
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
