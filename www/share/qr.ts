import { html, type TemplateResult } from "lit";
import { encode } from "uqr";

/** What the largest QR code holds. */
export const MOST_QR_BYTES = 2953;
/** A longer text makes a code that a phone cannot resolve from the back of a room. */
export const COARSE_QR_BYTES = 1200;

/** Black on white in any theme, with the quiet zone that scanners need. */
export function qrCode(text: string, label: string): { picture: TemplateResult; svg: string } {
  const { size, data } = encode(text, { ecc: "L", border: 4 });
  const modules = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  const [box, path] = [`0 0 ${size} ${size}`, modules.join("")];
  return {
    // Inline, because a strict content security policy blocks a data: image.
    picture: html`<svg class="qr" role="img" aria-label=${label} viewBox=${box}><path d=${path} /></svg>`,
    svg: `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}" shape-rendering="crispEdges"><path fill="#fff" d="M0 0h${size}v${size}H0z"/><path d="${path}"/></svg>`,
  };
}
