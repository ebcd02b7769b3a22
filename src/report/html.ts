import type { Comparison } from "../gate/comparison.js";

export async function renderHtml({ verdict }: Comparison): Promise<string> {
  return `<!doctype html><title>${verdict}</title>\n`;
}
