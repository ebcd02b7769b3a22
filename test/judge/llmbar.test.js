// LLMBar (Zeng et al., arXiv 2310.07641): pairs labelled by people, with judges' verdicts in both orders.
import { expect, test } from "vitest";
import { verdict } from "../stand-ins/models.js";
import { DATA, readDataLines } from "../support/project.js";
import { judge, judged, section } from "./support.js";

function naturalSet() {
  const cases = new Map(readDataLines("llmbar/cases.jsonl").map((each) => [each.id, each]));
  return readDataLines("llmbar/judgments.jsonl")
    .filter((each) => each.judge === "GPT-4/Vanilla" && each.id.startsWith("natural-"))
    .map(({ id, winner, winner_swapped }) => {
      const { input, output_1: output, output_2: against, label } = cases.get(id);
      return {
        input,
        output,
        against,
        label: label === 1 ? "first" : "second",
        verdict: winner === "1" ? "first" : "second",
        verdict_swapped: winner_swapped === "2" ? "first" : "second",
      };
    });
}

test.skipIf(!DATA).each([
  ["replayed by a stand-in", [], 200],
  ["taken as recorded", ["--recorded"], 0],
])("GPT-4's verdicts on the natural set, %s", async (_, flags, calls) => {
  const lines = naturalSet();
  const replay = (call) => {
    const shown = ["input", "first", "second"].map((name) => section(call, name)).join();
    const straight = lines.find(({ input, output, against }) => shown === [input, output, against].join());
    const swapped = lines.find(({ input, output, against }) => shown === [input, against, output].join());
    return verdict(straight?.verdict ?? swapped.verdict_swapped);
  };
  const { app, server } = await judged(replay, { better: judge({ against: "baseline" }) }, { a: "" });
  const { json } = await app
    .write({ "labels.jsonl": lines })
    .json("calibrate", "--labels", "labels.jsonl", ...flags);
  expect(server.count).toBe(calls);
  expect(json).toMatchObject({ answers: 100, agreement: 0.93, kappa: expect.closeTo(0.864, 3) });
  expect(json.pairwise).toMatchObject({
    consistency: 0.95,
    orders: [
      { agreement: 0.95, kappa: expect.closeTo(0.898, 3) },
      { agreement: 0.96, kappa: expect.closeTo(0.918, 3) },
    ],
  });
});
