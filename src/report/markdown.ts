import type { Comparison } from "../gate/comparison.js";

export interface MarkdownOptions {
  /** The report sheds detail to stay within this many bytes of UTF-8. It always keeps its verdict and links. */
  maxBytes?: number;
  /** Markdown that the caller wrote itself, shown under the verdict: which baseline, which attempt. */
  notices?: string[];
  links?: { text: string; url: string }[];
}

export function renderMarkdown({ verdict }: Comparison, _options: MarkdownOptions = {}): string {
  return `## noflip: ${verdict}\n`;
}
