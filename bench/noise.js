// How often the gate is wrong, on noise fitted to real repeated runs.
// Usage: NOFLIP_DATA=folder node bench/noise.js [--lives N] [--sizes 20,200] [--sets humaneval-5runs]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { nextBaseline, pullRequest, seeded } from "../test/support/simulate.js";
import { printTable } from "./table.js";

const BASELINES = 50;
const { values: flags } = parseArgs({
  options: {
    lives: { type: "string", default: "30" },
    seed: { type: "string", default: "1" },
    sizes: { type: "string", default: "20,50,200,800" },
    sets: { type: "string", default: "humaneval-5runs,cruxeval,tau-bench-airline" },
  },
});
const random = seeded(Number(flags.seed));

/** Each system's pass rates as a Beta distribution, by maximum likelihood. A case that passed 5 of 5 may be drawn as 90%. */
function fitSystems(set) {
  const systems = new Map();
  for (const line of readFileSync(join(process.env.NOFLIP_DATA, set, "trials.jsonl"), "utf8")
    .trim()
    .split("\n")) {
    const { system, task, pass } = JSON.parse(line);
    if (!systems.has(system)) systems.set(system, {});
    (systems.get(system)[task] ??= [0, 0])[pass ? 0 : 1]++;
  }
  const rising = (from, count) => (count === 0 ? 0 : Math.log(from) + rising(from + 1, count - 1));
  const grid = Array.from({ length: 70 }, (_, step) => 0.005 * 1.1 ** step);
  return [...systems.values()].map((tasks) => {
    const counts = new Map();
    for (const tally of Object.values(tasks)) counts.set(tally.join(), (counts.get(tally.join()) ?? 0) + 1);
    const tallies = [...counts].map(([key, cases]) => [...key.split(",").map(Number), cases]);
    const likelihood = (a, b) =>
      tallies.reduce(
        (total, [passes, failures, cases]) =>
          total + cases * (rising(a, passes) + rising(b, failures) - rising(a + b, passes + failures)),
        0,
      );
    const fits = grid.flatMap((a) => grid.map((b) => ({ a, b, likelihood: likelihood(a, b) })));
    return fits.reduce((best, fit) => (fit.likelihood > best.likelihood ? fit : best));
  });
}

/** Jöhnk's method, in logarithms, since these shapes are far below 1. */
function drawRate({ a, b }) {
  for (;;) {
    const [x, y] = [Math.log(random()) / a, Math.log(random()) / b];
    if (Math.exp(x) + Math.exp(y) <= 1) return 1 / (1 + Math.exp(y - x));
  }
}

const passing = (rateOf) => (id) => (random() < rateOf(id) ? "pass" : "fail");

class Shares {
  counts = {};
  add(name, hits, of = 1) {
    const count = (this.counts[name] ??= [0, 0]);
    count[0] += Number(hits);
    count[1] += of;
  }
  show = (name) => `${((100 * this.counts[name][0]) / this.counts[name][1]).toFixed(1)}%`;
}

/** One suite through a life of baselines, with a pull request that changes nothing after each. */
function live(rates, shares) {
  const ids = rates.map((_, index) => String(index));
  const unchanged = passing((id) => rates[id]);
  // No case's outcome depends on another's, so breaking them all at once tests each of them.
  const catches = (name, baseline, outcome, options) => {
    for (const { id, change } of pullRequest(baseline, ids, outcome, options).suites[0].cases) {
      if (rates[id] >= 0.6)
        shares.add(`${name} ${rates[id] >= 0.9 ? "high" : "middling"}`, change === "regressed");
    }
  };
  let baseline;
  for (let age = 0; age < BASELINES; age++) {
    baseline = nextBaseline(baseline, ids, unchanged);
    const { verdict, head } = pullRequest(baseline, ids, unchanged);
    shares.add("red", verdict === "fail");
    shares.add("reruns", head.spend.calls - ids.length, ids.length);
    if (Math.floor(random() * 8) > 0) continue;
    catches("break", baseline, () => "fail");
    catches(
      "half",
      baseline,
      passing(() => 0.5),
    );
    const plain = { gate: { history: 1, reruns: 1 } };
    const single = nextBaseline(undefined, ids, unchanged, plain);
    shares.add("plain red", pullRequest(single, ids, unchanged, plain).verdict === "fail");
    catches("plain break", single, () => "fail", plain);
    catches(
      "plain half",
      single,
      passing(() => 0.5),
      plain,
    );
  }
}

/** A fifth of 200 steady cases fall to 70%. Steady is either perfect, or drawn from a fit and 99% or better. */
function slide(fits) {
  const shares = new Shares();
  for (let life = 0; life < Number(flags.lives) * 4; life++) {
    const rates = [];
    while (rates.length < 200)
      rates.push(...[fits ? drawRate(fits[life % fits.length]) : 1].filter((rate) => rate >= 0.99));
    const ids = rates.map((_, index) => String(index));
    let baseline;
    for (let age = Math.floor(random() * BASELINES); age >= 0; age--)
      baseline = nextBaseline(
        baseline,
        ids,
        passing((id) => rates[id]),
      );
    for (let request = 0; request < 4; request++) {
      shares.add(
        "red",
        pullRequest(
          baseline,
          ids,
          passing((id) => (id < 40 ? 0.7 : rates[id])),
        ).verdict === "fail",
      );
    }
  }
  return shares.show("red");
}

if (!process.env.NOFLIP_DATA) {
  console.log("skipped: NOFLIP_DATA is not set");
} else {
  const sets = flags.sets.split(",").map((name) => ({ name, fits: fitSystems(name) }));
  const rows = sets.flatMap(({ name, fits }) =>
    flags.sizes.split(",").map((size) => {
      const shares = new Shares();
      // Small suites differ more from one another, and are quicker, so more of them are drawn.
      const lives = Number(flags.lives) * Math.max(1, Math.round(200 / size));
      for (let life = 0; life < lives; life++) {
        live(
          Array.from({ length: Number(size) }, () => drawRate(fits[life % fits.length])),
          shares,
        );
      }
      const both = (measure) => `${shares.show(measure)} (${shares.show(`plain ${measure}`)})`;
      return [
        name,
        size,
        both("red"),
        both("break high"),
        both("break middling"),
        both("half high"),
        shares.show("reruns"),
      ];
    }),
  );
  printTable(
    [
      "noise from",
      "cases",
      "false reds",
      "breaks caught, 90-100%",
      "breaks caught, 60-90%",
      "falls to 50% caught",
      "calls added",
    ],
    rows,
  );
  printTable(
    ["200 steady cases, a fifth fall to 70%", "red"],
    [["never fail", slide()], ...sets.map(({ name, fits }) => [`99% or better, from ${name}`, slide(fits)])],
  );
}
