// Generated from page/ by scripts/viewer.js.

interface Inline {
  text: string;
  /** As a content security policy names it. */
  hash: string;
}

export const script: Inline;
export const style: Inline;
