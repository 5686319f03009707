// Saving a table as CSV, and a chart as a picture.

import { element, shape } from "./dom.js";
import { MUTED, caption, drawing } from "./drawing.js";
import { shortened } from "./words.js";

/** @typedef {(string | number | null)[][]} Sheet The first row names the columns. */
/** @typedef {(width: number) => SVGElement} Chart */

const [PICTURE_WIDTH, MARGIN, HEAD, SHARPNESS] = [900, 20, 76, 2];

/** @param {Blob} blob @param {string[]} words @param {string} extension */
function download(blob, words, extension) {
  const name =
    words
      .join(" ")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const href = URL.createObjectURL(blob);
  element("a", { href, download: `${name.join("-").slice(0, 100)}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A quote goes before what a spreadsheet would run as a formula. @param {Sheet[0][0]} value */
function csvCell(value) {
  if (typeof value !== "string") return value === null || Number.isNaN(value) ? "" : Number(value.toFixed(4));
  return `"${value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;
}

/** @param {string} title @param {string} filter @param {Sheet} sheet */
export function saveCsv(title, filter, sheet) {
  const rows = filter ? sheet.map((row, at) => [...row, at ? filter : "filter"]) : sheet;
  const lines = rows.map((row) => `${row.map(csvCell).join(",")}\r\n`);
  // Without the byte-order mark, Excel misreads UTF-8.
  download(new Blob(["\ufeff", ...lines], { type: "text/csv" }), [title, filter], "csv");
}

/** @param {string} title @param {string} filter @param {Chart} chart */
export async function savePicture(title, filter, chart) {
  const body = chart(PICTURE_WIDTH - 2 * MARGIN);
  const height = HEAD + Number(body.getAttribute("height")) + MARGIN;
  const source = filter ? `Filtered: ${filter} · ${document.title}` : document.title;
  const picture = drawing(
    PICTURE_WIDTH,
    height,
    shape("rect", { width: "100%", height: "100%", fill: "white" }),
    caption(MARGIN, 28, shortened(title, 85), "start", { "font-size": 17, "font-weight": 600 }),
    caption(MARGIN, 52, shortened(source, 120), "start", { fill: MUTED }),
    shape("g", { transform: `translate(${MARGIN} ${HEAD})` }, body),
  );
  // A review may hold control characters, which XML cannot.
  const markup = new XMLSerializer().serializeToString(picture).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(markup)}` });
  await image.decode();
  const canvas = element("canvas", { width: SHARPNESS * PICTURE_WIDTH, height: SHARPNESS * height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => blob && download(blob, [title, filter], "png"));
}
