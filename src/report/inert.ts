/**
 * Text that a terminal or a CI log will only show. GitHub's runner obeys `::command::` at the start of a line
 * and `##[command]` anywhere in one, and a terminal obeys control characters.
 */
export function inert(text: string): string {
  return text
    .replace(/[^\P{Cc}\n\t]/gu, "\uFFFD")
    .replace(/^(\s*):(?=:)/gm, "$1:\u200B")
    .replace(/##(?=(vso)?\[)/g, "#\u200B#");
}
