import type { Comparison } from "../gate/comparison.js";
import type { Host } from "../host.js";
import { inert } from "./inert.js";

export function renderTerminal({ verdict, problems, notes, suites }: Comparison, _host: Host): string {
  const lines = suites.flatMap(({ name, passed, total, guarded, cases }) => [
    `${name}: ${passed} of ${total} pass, guarding ${guarded} of ${total}`,
    ...cases
      .filter(({ change, status }) => change !== "unchanged" || status !== "pass")
      .map(
        ({ id, change, status, after, cause }) =>
          `  ${change} ${status} ${id} ${JSON.stringify(after?.problem ?? after?.grades)} ${cause?.message ?? ""}`,
      ),
  ]);
  return inert(
    `${[...lines, ...[...notes, ...problems].map(({ message, remedy }) => `${message} ${remedy ?? ""}`), verdict].join("\n")}\n`,
  );
}
