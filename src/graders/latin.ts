/** Measures that are made for English would call any two Thai texts alike, and any Chinese text easy. */
export function isMostlyLatin(text: string): boolean {
  const foreign = text.match(/(?!\p{Script=Latin})[\p{L}\p{So}]/gu)?.length ?? 0;
  return foreign === 0 || foreign < (text.match(/[\p{Script=Latin}\d]/gu)?.length ?? 0);
}
