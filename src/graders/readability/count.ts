import { syllable } from "syllable";
import { remember, sum } from "../../values.js";

export interface Counts {
  sentences: number;
  words: number;
  syllables: number;
}

/** Their full stop never ends a sentence. A lone capital is an initial. */
const LEADING = /^(?:Mrs?|Ms|Dr|Prof|St|Mt|Gen|Sen|Rev|[Ff]ig|[Aa]pprox|vs|cf|[Ee]\.g|[Ii]\.e|[A-HJ-Z])$/;
/** Their full stop ends a sentence only before a capital. */
const TRAILING =
  /^(?:etc|inc|ltd|corp|co|jr|sr|dept|ave|rd|no|vol|min|max|hrs?|oz|lbs?|ft|ext|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|(?:[a-z]{1,2}\.)+[a-z])$/i;
const WORD = /[\p{L}\p{N}](?:\S*[\p{L}\p{N}])?/u;

/** Each passage ends a sentence, with or without a full stop, or a list would be one endless sentence. */
export function countProse(passages: string[]): Counts {
  const counts = { sentences: 0, words: 0, syllables: 0 };
  for (const passage of passages) {
    const pieces = passage.replace(/&#?\w+;/g, "").split(/(?:\s|[—–]|--|(?<=\p{L})\/(?=\p{L}))+/u);
    let open = false;
    for (const [at, piece] of pieces.entries()) {
      const word = WORD.exec(piece);
      if (word) {
        counts.words++;
        counts.syllables += syllablesOf(word[0]);
        open = true;
      }
      const after = word ? piece.slice(word.index + word[0].length) : piece;
      if (!open || !endsSentence(word?.[0] ?? "", after, pieces[at + 1] ?? "")) continue;
      counts.sentences++;
      open = false;
    }
    if (open) counts.sentences++;
  }
  return counts;
}

function endsSentence(word: string, after: string, next: string): boolean {
  if (!/[.!?…]/.test(after) || /[,;:]$/.test(after)) return false;
  if (after === "." && LEADING.test(word)) return false;
  const doubtful = after === "." ? TRAILING.test(word) : /…|\.\.|["'”’)]$/.test(after);
  return !doubtful || /^\P{L}{0,2}\p{Lu}/u.test(next);
}

const known = new Map<string, number>();
const MOST_KNOWN = 50_000;

/** Said aloud, `1,299.99` is many words, so as one word it counts two syllables at most. */
function syllablesOf(word: string): number {
  if (known.size > MOST_KNOWN) known.clear();
  return remember(known, word, () => {
    if (/\d/.test(word)) return Math.min(2, word.length);
    if (/^[B-DF-HJ-NP-TV-XZ]{2,}s?$|\./.test(word)) return 2;
    return sum(word.split("-").map((part) => Math.max(1, syllable(part))));
  });
}
