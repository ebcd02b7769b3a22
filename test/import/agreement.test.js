import { execFile } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { models, project, ROOT } from "../support/project.js";
import { mirror } from "./mirror.js";

const FIXTURES = join(ROOT, "test/fixtures/import");
const KEPT = JSON.parse(readFileSync(join(FIXTURES, "verdicts.json"), "utf8"));
const PROMPTFOO = process.env.NOFLIP_PROMPTFOO;

test.each(["assertions.yaml", "prompts.yaml"])(
  "%s, imported, gives promptfoo's answers and verdicts",
  async (config) => {
    const server = await models(mirror);
    const app = project({}, server.env);
    cpSync(join(FIXTURES, "agreement"), app.dir, { recursive: true });
    expect(await app.noflip("import", "promptfoo", config, "--out", "evals")).toMatchObject({
      code: 0,
      stderr: "",
    });
    await app.noflip("run", "--out", "run.json");
    const verdicts = app.readJson("run.json").suites.flatMap(({ cases }) => {
      const written = parse(app.read(cases[0].file));
      return cases.map(
        ({ id, trials: [{ answer, status }] }) =>
          `${written.find((each) => each.id === id).description} | ${answer?.output} | ${status}`,
      );
    });
    expect(verdicts.sort()).toEqual(KEPT[config]);
  },
  120_000,
);

test.skipIf(!PROMPTFOO)(
  "promptfoo itself gives the verdicts that are kept",
  async () => {
    const script = [process.execPath, join(ROOT, "test/import/promptfoo-verdicts.js"), PROMPTFOO];
    const { stdout } = await promisify(execFile)("unshare", [
      "-rn",
      "sh",
      "-c",
      'ip link set lo up && exec "$@"',
      "sh",
      ...script,
    ]);
    expect({ ...JSON.parse(stdout), version: KEPT.version }).toEqual(KEPT);
  },
  180_000,
);
