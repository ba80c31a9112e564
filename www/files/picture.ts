// The plot, or the open view, as SVG or PNG.

import { nextTask } from "../api/next-task.ts";
import type { Session } from "../controls/session.ts";
import { typesetView } from "./typeset-view.ts";

/** The width and the usual height in CSS pixels, of which there are 96 to the inch. */
export const SIZES = { page: [640, 416], column: [384, 320], slide: [960, 544] } as const;

export interface Picture {
  size: keyof typeof SIZES;
  /** The open view, if the picture is of that. */
  view?: HTMLElement;
}

const PRINT_SCALE = 300 / 96;
/** PNG's pHYs chunk for 300 pixels to the inch, in Base64. */
const RESOLUTION_CHUNK = "AAAACXBIWXMAAC4jAAAuIwF4pT92";
/** Where the signature and the header chunk end in a PNG's data URL. */
const AFTER_HEADER = "data:image/png;base64,".length + 44;

export const svgAddress = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export function svg(session: Session, picture: Picture): string {
  const { text, figures, width, height } = planOf(session, picture);
  return text
    ? typesetView(session.host, text, width)
    : (session.call((editor) => editor.svg(figures, width, height)) ?? "");
}

/** As a data URL. */
export async function png(session: Session, picture: Picture): Promise<string> {
  const { text, figures, width, height } = planOf(session, picture);
  const image =
    text && Object.assign(new Image(), { src: svgAddress(typesetView(session.host, text, width)) });
  await image?.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width, image?.height ?? height].map((length) => length * PRINT_SCALE);
  // Drawing and encoding each need a task of their own.
  await nextTask();
  if (image) canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  else session.call((editor) => editor.drawForExport(figures, canvas, PRINT_SCALE));
  await nextTask();
  const url = await dataUrlOf(canvas);
  return url.slice(0, AFTER_HEADER) + RESOLUTION_CHUNK + url.slice(AFTER_HEADER);
}

/** As `toDataURL`, without freezing the page. */
function dataUrlOf(canvas: HTMLCanvasElement): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    canvas.toBlob((blob) => reader.readAsDataURL(blob ?? new Blob()));
  });
}

interface Plan {
  /** A view without figures, which only the browser can lay out. */
  text?: HTMLElement;
  figures: string[];
  width: number;
  height: number;
}

function planOf({ editor }: Session, { size, view }: Picture): Plan {
  const figures = [...(view?.querySelectorAll("canvas") ?? [])].map((canvas) => canvas.dataset.figure ?? "");
  const [width, usual] = SIZES[size];
  return {
    text: figures.length ? undefined : view,
    figures,
    width,
    height: editor.pictureHeight(figures, width, usual),
  };
}
