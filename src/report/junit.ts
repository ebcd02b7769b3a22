import type { Comparison } from "../gate/comparison.js";

export function renderJunit(_comparison: Comparison): string {
  return "<testsuites/>\n";
}
