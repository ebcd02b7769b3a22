import { readCaptured } from "../../answers/replies/captured.js";
import { type ModelReply, readReply } from "../../answers/replies/reply.js";
import type { Setup } from "../../config/setup.js";
import { messageOf } from "../../errors.js";
import { TrialError } from "../../exec/faults.js";
import type { Services } from "../../exec/services.js";
import type { Env } from "../../host.js";
import type { Answer, Usage } from "../../record/answer.js";
import type { CaptureRecord } from "../../record/run.js";
import type { CapturedCall } from "../../record/trial.js";
import { listOf, remember, valueAt } from "../../values.js";
import { totalUsage } from "../chat.js";
import { type Price, type Pricing, pricingOf } from "../prices.js";
import { addressOf, heldBy, STANDARD_VARIABLES } from "./routes.js";
import type { Arrival } from "./server.js";

export interface CaptureSettings {
  /** Further variables from which the program reads a model's address, such as a gateway's. */
  env?: string | string[];
  /** Patterns for text that differs from one request to the next and does not matter, such as `Today is \S+`. */
  ignore?: string | string[];
}

/** Stands in for a key that the baseline had and this run lacks, since SDKs will not start without one. */
const NO_KEY = "noflip-replay-needs-no-key";
/** A shorter key is a dummy for a local server, and often an ordinary word. */
const SHORTEST_KEY = 16;

/** What all the processes and trials of one captured target share. */
export class Capture {
  readonly services: Services;
  readonly variables: string[];
  readonly ignore: RegExp[];
  /** Whether any call has come to the relay. */
  reached = false;
  /** The baseline's shared calls, by key. */
  stored = new Map<string, CapturedCall>();
  /** The shared calls that this run has made or used. */
  readonly shared = new Map<string, CapturedCall>();
  private base?: CaptureRecord;
  private readonly keys = new Set<string>();
  private readonly used = new Set<string>();
  private readonly pricings = new Map<string, Promise<Pricing>>();

  constructor(
    settings: CaptureSettings,
    setup: Setup,
    /** The program's environment as it would be without capture. */
    readonly env: () => Env,
    private readonly price?: Price,
  ) {
    const place = setup.place.at("capture");
    this.services = setup.services;
    this.variables = [...new Set([...STANDARD_VARIABLES, ...listOf(settings.env)])];
    const odd = this.variables.find((name) => !/^\w+$/.test(name));
    if (odd !== undefined)
      throw place.at("env").error(`"${odd}" is not the name of a variable`, "Give its name, not its value.");
    this.ignore = listOf(settings.ignore).map((pattern, at) => {
      try {
        const compiled = new RegExp(pattern, "g");
        if (!compiled.test("")) return compiled;
        throw new Error("it matches empty text");
      } catch (error) {
        throw place
          .at("ignore", at)
          .error(
            `this pattern cannot be used: ${messageOf(error)}`,
            "Write a regular expression for just the text that varies.",
          );
      }
    });
  }

  /** Goes on from the baseline. With `fresh`, none of its replies is used. */
  adopt(base: CaptureRecord | undefined, fresh: boolean): void {
    this.base = base;
    if (!fresh) this.stored = new Map(base?.shared_calls.map((call) => [call.key, call]));
  }

  /** The keys that the program used in the baseline, and that are not set now. */
  lackingKeys(): string[] {
    return this.base?.keys.filter((name) => !this.env()[name]?.trim()) ?? [];
  }

  standInKeys(): Env {
    return Object.fromEntries(this.lackingKeys().map((name) => [name, NO_KEY]));
  }

  /** A variable that leads somewhere else than it did in the baseline. An address that is a secret is unset on a fork. */
  movedVariable(): string | undefined {
    const hidden = (via: string): boolean => !heldBy(via, this.env()) && this.lackingKeys().length > 0;
    return Object.entries(this.base?.addresses ?? {}).find(
      ([via, address]) => address !== addressOf(via, this.env()) && !hidden(via),
    )?.[0];
  }

  /** Notes which key a live request carries, and throws if it has none but the stand-in. */
  admit({ via, headers, path }: Arrival): void {
    const sent =
      headers.authorization ?? headers["x-api-key"] ?? headers["x-goog-api-key"] ?? headers["api-key"];
    const key = String(sent ?? /[?&]key=([^&]+)/.exec(path)?.[1] ?? "").replace(/^Bearer +/i, "");
    if (key === NO_KEY)
      throw new TrialError(`${this.lackingKeys().join(" or ")} is not set, and this case needs a live call`);
    this.used.add(via);
    if (key === "" || this.keys.has(key)) return;
    this.keys.add(key);
    if (key.length >= SHORTEST_KEY) this.services.secrets.add(key);
  }

  record(): CaptureRecord {
    const { base, shared } = this;
    if (!this.reached) return base ?? { keys: [], addresses: {}, shared_calls: [] };
    const env = this.env();
    const sent = Object.keys(env).filter((name) => this.keys.has(env[name]?.trim() ?? ""));
    const addresses = Object.fromEntries([...this.used].map((via) => [via, addressOf(via, env)]));
    const live = this.used.size > 0;
    return {
      keys: [...new Set([...sent, ...(base?.keys ?? []).filter((name) => !live || env[name])])],
      addresses: this.movedVariable() && live ? addresses : { ...base?.addresses, ...addresses },
      shared_calls: [...shared.values()],
    };
  }

  async costOf(request: unknown, reply: ModelReply | undefined): Promise<number | undefined> {
    if (!reply?.tokens) return undefined;
    const { tokens } = reply;
    const at = async (model: unknown): Promise<number | undefined> =>
      (await remember(this.pricings, String(model), () => pricingOf(String(model), this.price)))(tokens);
    // A gateway may answer under a name of its own, and a request may name only a deployment.
    return (await at(reply.model)) ?? at(valueAt(request, ["model"]));
  }

  /** The answer with what its calls show. What the program reported itself stays. */
  async complete(answer: Answer, calls: readonly CapturedCall[]): Promise<Answer> {
    const read = calls.flatMap((call) => {
      const reply = call.status < 300 ? readReply(call.reply) : undefined;
      return reply ? { request: call.request, reply } : [];
    });
    const served = read.findLast(({ reply }) => reply.messages.length > 0)?.reply;
    const usages: Usage[] = [];
    for (const { request, reply } of read) {
      const cost_usd = await this.costOf(request, reply);
      usages.push({ input_tokens: reply.tokens?.input, output_tokens: reply.tokens?.output, cost_usd });
    }
    const seen = readCaptured(read);
    const total = totalUsage(usages) ?? { input_tokens: 0, output_tokens: 0, cost_usd: 0 };
    // A program that returns only its model's last message has not said that nothing came before it.
    const lastOnly = answer.messages && !answer.tool_calls?.length && seen.tool_calls?.length;
    const reported: Partial<Answer> = lastOnly ? { usage: { latency_ms: answer.usage?.latency_ms } } : answer;
    const own = Object.entries(reported.usage ?? {}).filter(([, figure]) => figure !== undefined);
    return {
      ...answer,
      tool_calls: reported.tool_calls ?? seen.tool_calls ?? [],
      messages: reported.messages ?? seen.messages,
      reasoning: answer.reasoning ?? seen.reasoning,
      model: answer.model ?? served?.model,
      system_fingerprint: answer.system_fingerprint ?? served?.system_fingerprint,
      usage: { ...total, ...Object.fromEntries(own) },
    };
  }
}
