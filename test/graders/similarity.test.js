import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { listen } from "../stand-ins/server.js";
import { DIST, findActionsNode, models } from "../support/project.js";
import { expectGrades, recorded, testRefusals } from "./support.js";

const NAME = "Xenova/all-MiniLM-L6-v2";
const CACHE =
  process.env.NOFLIP_CACHE_DIR ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "noflip");
/** Any run of a `similarity` grader puts it there. No test fetches it from the hub. */
const MODEL = join(CACHE, "models", NAME);
const near = { type: "similarity", reference: "3 to 5 business days" };

/** A hub on loopback, and a project with an empty cache that uses it. */
async function withHub(serve) {
  const requests = [];
  const hub = await listen((request, response) =>
    // As the real one does, it sends the download on to another address.
    request.url.startsWith("/files/")
      ? serve(request.url.replace("/files/", ""), response, requests.length)
      : requests.push(request.url) &&
        response.writeHead(302, { location: request.url.replace(`/${NAME}/resolve/main/`, "/files/") }).end(),
  );
  onTestFinished(hub.close);
  const env = { HF_ENDPOINT: `${hub.url}/`, NOFLIP_CACHE_DIR: "cache", HF_HUB_OFFLINE: "" };
  const app = recorded({ near }, [{ answer: "three to five business days" }, { answer: near.reference }], {
    env,
  });
  const cached = () =>
    readdirSync(app.path("cache"), { recursive: true }).filter((name) => name.includes("."));
  return { app, requests, cached };
}

test("a model that cannot be had is an error, with no fallback and nothing left in the cache", async () => {
  const { app, requests, cached } = await withHub((_, response) => response.end("not the model"));
  expect((await app.noflip("validate")).code).toBe(0);
  expect(requests).toEqual([]);
  // A slow disk: the reply is refused before a stream would have opened its file.
  app.write({
    "slow.cjs":
      'const fs = require("node:fs"), { open } = fs; fs.open = (...args) => setTimeout(open, 300, ...args);',
  });
  app.env.NODE_OPTIONS = "--require ./slow.cjs";
  const { code, cases } = await app.json("run");
  expect([code, cases.c0.status, cases.c1.status]).toEqual([3, "error", "error"]);
  expect(cases.c0.graders[0].reason).toMatch(/not the pinned file.*embeddings\.folder/);
  expect([requests.length, cached()]).toEqual([1, []]);
});

describe.skipIf(!existsSync(join(MODEL, "onnx/model.onnx")))("the local model", () => {
  test("is fetched once, though the hub drops a download or the cache is damaged", async () => {
    const { app, requests, cached } = await withHub((name, response, count) => {
      const bytes = readFileSync(join(MODEL, name));
      if (count === 1) response.write(bytes.subarray(0, 1000), () => response.destroy());
      else response.end(bytes);
    });
    const first = await app.json("run");
    expect(first.suite.cases.map(({ graders }) => graders[0].score)).toEqual([expect.closeTo(0.9423, 3), 1]);
    expect([first.code, requests.length, cached().length]).toEqual([0, 3, 2]);

    app.write({ [`cache/models/${NAME}/tokenizer.json`]: "{}" });
    expect((await app.json("run")).cases.c0.graders).toEqual(first.cases.c0.graders);
    expect(requests.slice(3)).toEqual([`/${NAME}/resolve/main/tokenizer.json`]);
  });

  test("gives the same scores in batches as one by one, and keeps the references' vectors", async () => {
    const rows = Array.from({ length: 30 }, (_, at) => ({
      expected: `It takes ${at} days.`,
      answer: `${"very ".repeat(at % 3)}soon, in ${at} days`,
    }));
    const grader = { type: "similarity", reference: "{{ expected }}" };
    const graders = { batched: grader, alone: { ...grader, embeddings: { folder: MODEL } } };
    const app = recorded(graders, rows, { env: { NOFLIP_CACHE_DIR: "cache", HF_HUB_OFFLINE: "1" } });
    mkdirSync(app.path("cache"));
    symlinkSync(join(CACHE, "models"), app.path("cache/models"));
    const scores = async () =>
      (await app.json("run")).suite.cases.map(({ graders }) => graders.map(({ score }) => score));
    const first = await scores();
    expect(first.map(([batched]) => batched)).toEqual(first.map(([, alone]) => alone));
    expect(new Set(first.flat()).size).toBe(30);

    const files = readdirSync(app.path("cache/vectors")).map((name) => app.path(`cache/vectors/${name}`));
    expect(files).toHaveLength(60);
    const whole = readFileSync(files[0]);
    for (const file of files) utimesSync(file, 0, 0);
    writeFileSync(files[0], whole.subarray(0, -8));
    expect(await scores()).toEqual(first);
    expect(files.filter((file) => statSync(file).mtimeMs > 0)).toEqual([files[0]]);
    expect(readFileSync(files[0])).toEqual(whole);
  });

  const node = findActionsNode();
  test.skipIf(!node)(
    "gives the same vectors, bit for bit, on the wide registers that Node 24 can use",
    async () => {
      const words = "we ship 3 orders, but no refund is due today".split(" ");
      const rows = [1, 2, 3, 4, 5, 6, 7, 8, 15, 33, 90, 230].map((length) => ({
        expected: Array.from({ length }, (_, at) => words[(at * 7 + length) % words.length]).join(" "),
        answer: "Soon.",
      }));
      const vectors = async (more) => {
        const graders = { near: { type: "similarity", reference: "{{ expected }}", ...more } };
        const app = recorded(graders, rows, { env: { NOFLIP_CACHE_DIR: "cache", HF_HUB_OFFLINE: "1" } });
        app.write({ "flags.cjs": 'require("fs").appendFileSync("flags", process.execArgv.join());' });
        mkdirSync(app.path("cache"));
        symlinkSync(join(CACHE, "models"), app.path("cache/models"));
        const env = { NODE_OPTIONS: "--require ./flags.cjs" };
        await app.start(join(DIST, "cli.js"), ["run"], { node, env }).done;
        const files = readdirSync(app.path("cache/vectors")).map((name) => app.path(`cache/vectors/${name}`));
        return [
          app.read("flags").includes("revectorize"),
          files.map((file) => readFileSync(file, "hex")).sort(),
        ];
      };
      const [widened, plain] = await vectors({ embeddings: { folder: MODEL } });
      expect([widened, plain.length]).toEqual([false, rows.length]);
      expect(await vectors({})).toEqual([process.arch === "x64", plain]);
    },
  );

  test("is not needed for answers that the baseline has graded", async () => {
    const app = recorded({ near }, [{ answer: "three to five business days" }, { answer: "We are closed." }]);
    await app.noflip("baseline");
    Object.assign(app.env, { NOFLIP_CACHE_DIR: "empty", HF_HUB_OFFLINE: "1" });
    const { code, cases } = await app.json("run");
    expect([code, cases.c0.status, cases.c1.status]).toEqual([0, "pass", "fail"]);
  });

  test("goes by meaning, and reads all of a long text", async () => {
    const embeddings = { folder: MODEL };
    const policy = "You may return any item within thirty days for a full refund. ".repeat(25);
    const recipe = "Whisk the eggs, fold in the flour and bake until golden. ".repeat(60);
    await expectGrades("similarity", [
      [
        { embeddings, reference: "How do I get my money back?", threshold: 0.6 },
        "What is the way to obtain a refund?",
        "pass",
      ],
      [
        { embeddings, reference: "The bank of the river", threshold: 0.7 },
        "The bank of the year",
        "fail",
        "below 0.7",
      ],
      [{ embeddings, reference: ["Whisk the eggs", "Hello there"], threshold: 1 }, "Hello there", "pass"],
      [{ embeddings, reference: policy }, policy + recipe, "fail"],
      [{ embeddings, reference: "a" }, "a ".repeat(60_000), "error", "over the limit"],
    ]);
  });
});

test("a folder whose model is damaged is an error", async () => {
  const tokenizer = {
    model: { type: "WordPiece", vocab: { "[UNK]": 0 }, unk_token: "[UNK]" },
    added_tokens: [],
    normalizer: null,
    pre_tokenizer: null,
    post_processor: null,
    decoder: null,
  };
  const files = { "m/tokenizer.json": tokenizer, "m/model.onnx": "version https://git-lfs" };
  await expectGrades(
    "similarity",
    [[{ reference: "a", embeddings: { folder: "m" } }, "a", "error", "cannot run"]],
    { files },
  );
});

test("a provider's embeddings are batched, matched by index, and asked for once", async () => {
  const angle = (text) => [Math.cos(text.length / 100), Math.sin(text.length / 100)];
  const server = await models(({ inputs }) => ({ vectors: inputs.map(angle) }));
  const grader = {
    type: "similarity",
    reference: "r",
    embeddings: { model: "openai:text-embedding-3-small", params: { dimensions: 2 } },
  };
  const answers = [...Array.from({ length: 70 }, (_, at) => "x".repeat(at + 1)), " ", "long ".repeat(10_000)];
  const { suite } = await recorded(
    { grader },
    answers.map((answer) => ({ answer })),
    { env: server.env },
  ).json("run");
  for (const [at, { graders }] of suite.cases.slice(0, 70).entries())
    expect(graders[0].score).toBeCloseTo(Math.cos(at / 100), 5);
  expect(
    suite.cases
      .slice(64, 66)
      .concat(suite.cases.slice(70))
      .map(({ status }) => status),
  ).toEqual(["pass", "fail", "fail", "error"]);
  expect(server.calls.flatMap(({ inputs }) => inputs)).toHaveLength(71);
  expect(server.calls.length).toBeLessThan(8);
  expect(server.calls[0].body.dimensions).toBe(2);
});

test("a provider's fault is an error", async () => {
  const replies = {
    down: { status: 500, error: { message: "down" } },
    none: { vectors: [] },
    zero: { vectors: [[0], [0]] },
  };
  const server = await models(({ model }) => replies[model]);
  const rows = Object.keys(replies).map((id) => [
    { reference: "a", embeddings: `openai:${id}` },
    "b",
    "error",
  ]);
  await expectGrades("similarity", rows, { env: server.env });
});

testRefusals("similarity", [
  [{ reference: " " }, "the reference is empty"],
  [{ reference: "การคืนเงินใช้เวลาสามวัน" }, "multilingual model"],
  [{ reference: "a", threshold: 0 }, "threshold"],
  [{ reference: "a", embeddings: "anthropic:claude" }, "no embeddings API"],
  [{ reference: "a", embeddings: { folder: "missing" } }, "has no tokenizer.json"],
]);
