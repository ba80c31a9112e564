// Markdown tables, ready for docs/performance.md.

export function printTable(title, header, rows) {
  const cells = [header, ...rows].map((row) => row.map(format));
  const widths = header.map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const line = (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  const [first, ...rest] = cells.map(line);
  console.log(["", title, "", first, line(widths.map((width) => "-".repeat(width))), ...rest].join("\n"));
}

/** Three significant digits. A figure that could not be measured is a dash. */
export function format(cell) {
  if (typeof cell === "string") return cell;
  return Number.isFinite(cell) ? cell.toLocaleString("en-US", { maximumSignificantDigits: 3 }) : "–";
}

export const sizeLabel = (size) => `1e${Math.log10(size)}`;

export const ratio = (value) => (Number.isFinite(value) ? `${format(value)}×` : "–");
