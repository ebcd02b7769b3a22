import { clip } from "../text.js";

export function oneLine(text: string, length: number): string {
  return clip(text.trim(), length).replace(/\s+/g, " ");
}

/** Two long texts often begin alike, so both are cut to show the place where they first differ. */
export function excerpts(before: string, after: string, length: number): [before: string, after: string] {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const fromStart =
    before === after || same < length * 0.6 || Math.max(before.length, after.length) <= length;
  const cut = (text: string): string =>
    fromStart ? text : `…${text.slice(same - Math.floor(length / 4)).replace(/^[\uDC00-\uDFFF]/, "")}`;
  return [clip(cut(before), length), clip(cut(after), length)];
}

/** Breaks at spaces where it can. A text of many short lines is cut after `most` of them. */
export function wrap(text: string, width: number, most = Infinity): string[] {
  const piece = Number.isFinite(width) && new RegExp(`.{1,${width}}(?: |$)|.{${width}}`, "gsu");
  const lines = text
    .trimEnd()
    .split("\n")
    .flatMap((line) => (piece && line.match(piece)) || [line])
    .map((line) => line.trimEnd());
  // The end is kept, since text that was added to an answer is usually there.
  return lines.length > most ? [...lines.slice(0, most - 4), "…", ...lines.slice(-3)] : lines;
}
