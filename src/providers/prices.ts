import type { Tokens } from "./chat.js";

/** US dollars for a million tokens. */
export interface Price {
  /** @minimum 0 */
  input: number;
  /** @minimum 0 */
  output: number;
  /** @minimum 0 */
  cached_input?: number;
}

/** What a call cost; `undefined` when the price is unknown. */
export type Pricing = (tokens: Tokens) => number | undefined;

export async function pricingOf(provider: string, id: string, price: Price | undefined): Promise<Pricing> {
  if (price) {
    return ({ input, output, cacheRead = 0 }) =>
      ((input - cacheRead) * price.input +
        cacheRead * (price.cached_input ?? price.input) +
        output * price.output) /
      1e6;
  }
  const { calcPrice } = await import("@pydantic/genai-prices");
  return ({ input, output, cacheRead = 0, cacheWrite = 0 }) => {
    const usage = {
      input_tokens: input,
      output_tokens: output,
      cache_read_tokens: cacheRead,
      cache_write_tokens: cacheWrite,
    };
    try {
      return calcPrice(usage, id, { providerId: provider })?.total_price;
    } catch {
      // Counts that contradict each other have no price.
      return undefined;
    }
  };
}
