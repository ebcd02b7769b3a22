import type { CaseComparison, Interval, SuiteComparison, Totals } from "../gate/comparison.js";
import { growth } from "../gate/usage.js";
import type { Spend } from "../record/run.js";
import type { JudgeSnapshot } from "../record/trial.js";
import { count, percent, plural } from "../text.js";

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return seconds < 3600
    ? `${Math.floor(seconds / 60)} min ${seconds % 60} s`
    : `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
}

/** A small price keeps its digits, so that it never reads as free. */
export function dollars(usd: number): string {
  const decimals = usd > 0 && usd < 0.1 ? Math.min(12, 1 - Math.floor(Math.log10(usd))) : 2;
  return `$${usd.toFixed(decimals)}`;
}

/** An average over trials may be a fraction. */
const tally = (value: number): string => (value < 100 ? String(Number(value.toFixed(1))) : count(value));

export const FIGURES: { key: keyof Totals; name: string; show: (value: number) => string }[] = [
  { key: "input_tokens", name: "input tokens", show: tally },
  { key: "output_tokens", name: "output tokens", show: tally },
  { key: "latency_ms", name: "total latency", show: duration },
  { key: "tool_calls", name: "tool calls", show: tally },
  { key: "cost_usd", name: "cost", show: dollars },
];

/** Each figure against the base's, such as "900 → 1,800 (+100%)". */
export function describeUsage({ usage: { base, head } }: SuiteComparison): { name: string; text: string }[] {
  return FIGURES.map(({ key, name, show }) => {
    const known = (value: number | null): string => (value === null ? "unknown" : show(value));
    if (!base || base[key] === head[key]) return { name, text: known(head[key]) };
    const share = growth(base[key], head[key]);
    const change = share !== null && Number.isFinite(share) ? ` (${signed(share)})` : "";
    return { name, text: `${known(base[key])} → ${known(head[key])}${change}` };
  });
}

function signed(share: number): string {
  const size = Math.abs(share) * 100;
  return `${share > 0 ? "+" : "-"}${size < 10 ? Number(size.toPrecision(2)) : count(size)}%`;
}

/** What was spent, with no total where some of it has no known price. */
export function describeCost({ calls, cost_usd, unpriced_calls }: Spend): string {
  if (unpriced_calls === 0 && cost_usd > 0) return dollars(cost_usd);
  if (cost_usd > 0) return `${dollars(cost_usd)} and ${plural(unpriced_calls, "call")} of unknown price`;
  return unpriced_calls > 0 && calls > 0 ? "cost unknown" : "";
}

/** "46 calls, $0.031, 2.4 s" */
export function describeSpend(spend: Spend): string {
  return [plural(spend.calls, "call"), describeCost(spend), duration(spend.duration_ms)]
    .filter(Boolean)
    .join(", ");
}

export function describeInterval([low, high]: Interval): string {
  return `95% interval ${Math.floor(low * 100 + 1e-6)}-${Math.ceil(high * 100 - 1e-6)}%`;
}

/** One line for pass@k and one for pass^k; none when there was only one trial. */
export function describeRates({ pass_at_k, pass_hat_k, interval }: SuiteComparison): string[] {
  const most = Object.keys(pass_at_k).length;
  if (most < 2) return [];
  const ks = [...[2, 3, 4, 5, 10].filter((k) => k < most), most];
  const list = (sign: string, rates: Record<string, number>): string =>
    ks.map((k) => `pass${sign}${k} ${percent(rates[k] ?? 0)}`).join(", ");
  const first = `pass@1 ${percent(pass_at_k[1] ?? 0)}${interval ? ` (${describeInterval(interval)})` : ""}`;
  return [`${first}, ${list("@", pass_at_k)}`, list("^", pass_hat_k)];
}

export function describePassRate({ pass_rate = 0, interval }: CaseComparison): string {
  return `${percent(pass_rate)}${interval ? ` (${describeInterval(interval)})` : ""}`;
}

export function describeCalibration({ calibration }: JudgeSnapshot): string {
  if (!calibration) return "not calibrated, so no kappa";
  const { kappa, answers, false_pass_rate: rate } = calibration;
  const falsePasses = rate === undefined ? "" : `, ${percent(rate)} false passes`;
  return `kappa ${kappa.toFixed(2)} on ${plural(answers, "answer")}${falsePasses}`;
}

/** The suite's judges, by the names under which they graded. */
export function describeJudges({ head, cases }: SuiteComparison): { name: string; text: string }[] {
  const snapshots = new Map(Object.entries(head?.judges ?? {}));
  if (snapshots.size === 0) return [];
  const judges = new Map<string, { name: string; text: string }>();
  for (const { after } of cases) {
    for (const { name, snapshot } of after?.grades ?? []) {
      const judge = snapshot === undefined ? undefined : snapshots.get(snapshot);
      const key = `${snapshot} ${name}`;
      if (judge && !judges.has(key))
        judges.set(key, { name, text: `${judge.model}, ${describeCalibration(judge)}` });
    }
  }
  return [...judges.values()];
}
