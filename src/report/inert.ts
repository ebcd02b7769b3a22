/**
 * Text that a terminal or a CI log will only show. GitHub's runner obeys `::command::` at the start of a line
 * and `##[command]` anywhere in one, and a terminal obeys control characters.
 */
export function inert(text: string): string {
  return text
    .replace(/[^\P{Cc}\n\t]/gu, "\uFFFD")
    .replace(/^([^\S\n\u2028\u2029]*):(?=:)/gm, "$1:\u200B")
    .replace(/##(?=(vso)?\[)/g, "#\u200B#");
}

/** Inert, and also free of what XML and UTF-8 cannot hold and of marks that reorder the text around them. */
export function printable(text: string): string {
  const lines = text.replace(/\r\n|[\r\u2028\u2029]/g, "\n");
  return inert(lines.replace(/[\p{Cs}\uFFFE\uFFFF\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD"));
}

/** One word of a command that is there to be pasted. An id or a branch's name may hold `$(…)`. */
export function shellWord(word: string): string {
  return /^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
