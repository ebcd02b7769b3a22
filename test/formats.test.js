import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { verdict } from "./stand-ins/models.js";
import { models, project, ROOT } from "./support/project.js";

const FORMATS = join(ROOT, "test/fixtures/formats");

// These files were written by a release, so they are never regenerated.
test.each(readdirSync(FORMATS))(
  "a baseline of format %s still gates, with its histories and fingerprints",
  async (format) => {
    let failing = ["broken", "accepted"];
    const server = await models(({ judge, user }) =>
      judge ? verdict("pass") : `${failing.includes(user) ? "bad" : "good"} ${user}`,
    );
    const app = project({}, server.env);
    cpSync(join(FORMATS, format), app.dir, { recursive: true });
    const run = (...args) => app.json("run", "--baseline", "baseline.json", ...args);

    const reused = await run("--reuse");
    expect(reused).toMatchObject({
      code: 0,
      suite: { differences: [] },
      cases: { steady: { history: "1111" } },
    });
    expect(reused.changes).toEqual({
      steady: "unchanged",
      broken: "broken",
      accepted: "unchanged",
      stretch: "unchanged",
      label: "unchanged",
    });
    expect(server.calls).toEqual([]);
    failing = ["steady"];
    expect(await run()).toMatchObject({
      code: 1,
      changes: { steady: "regressed", label: "regressed", broken: "improved" },
    });
  },
);
