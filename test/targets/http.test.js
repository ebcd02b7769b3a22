import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { listen, sendJson } from "../stand-ins/server.js";
import { project } from "../support/project.js";
import { isAlive, LENIENT, pidsIn, suite, tried } from "./support.js";

async function serve(handle) {
  const server = await listen(handle);
  onTestFinished(() => server.close());
  return server;
}

test("each status is the target's failure or an error, as the gate's rule says", async () => {
  const elsewhere = [];
  const other = await serve((request, response) => response.end(String(elsewhere.push(request.url))));
  const tries = {};
  const server = await serve((request, response, body) => {
    const { id } = JSON.parse(body);
    tries[id] = (tries[id] ?? 0) + 1;
    if (id === "stall") return;
    if (id === "reset-once" && tries[id] === 1) return request.socket.resetAndDestroy();
    if (id === "429-once" && tries[id] === 1) return sendJson(response, 429, {}, { "retry-after": "1" });
    if (id === "slash" && request.url === "/ask") return sendJson(response, 307, {}, { location: "/ask/" });
    if (id === "away") return sendJson(response, 307, {}, { location: other.url });
    if (id === "flood") return response.end("x".repeat(9 * 2 ** 20));
    response.writeHead(Number(id) || 200).end(body);
  });
  const expected = {
    pass: ["200", "reset-once", "429-once", "slash"],
    fail: ["400", "404", "500", "stall", "flood", "away"],
    error: ["401", "429", "502", "503", "504"],
  };
  // A suite for each kind, since calls that keep failing make a service count as down.
  const files = Object.entries(expected).map(([name, ids]) => [
    `evals/${name}/suite.yaml`,
    suite({ http: `${server.url}/ask`, timeout_ms: 2000, concurrency: ids.length }, ids, LENIENT),
  ]);
  const { statuses, trials } = await tried(project(Object.fromEntries(files)));
  for (const [status, ids] of Object.entries(expected))
    for (const id of ids) expect([id, statuses[id]]).toEqual([id, status]);
  expect(JSON.parse(trials[200].answer.output)).toEqual({
    id: "200",
    input: "200",
    vars: {},
    context: [],
    trial: 0,
  });
  expect(tries).toMatchObject({ 500: 1, 401: 1, "429-once": 2 });
  expect(elsewhere).toEqual([]);
});

test("a refused connection is an error", async () => {
  const closed = await listen(() => {});
  await closed.close();
  const { code, trials } = await tried(project({ "evals/s/suite.yaml": suite({ http: closed.url }, ["a"]) }));
  expect(trials.a).toMatchObject({ status: "error", problem: expect.stringContaining("ECONNREFUSED") });
  expect(code).toBe(3);
});

test("a body keeps its types, and keys that the server echoes are stored and shown nowhere", async () => {
  const seen = [];
  const server = await serve((request, response, body) => {
    const echo = { headers: request.headers, url: request.url };
    seen.push({ ...echo, body: JSON.parse(body) });
    sendJson(response, seen.at(-1).body.q === "break" ? 500 : 200, { answer: `ok ${JSON.stringify(echo)}` });
  });
  const http = {
    url: `${server.url.replace("//", "//user:planted-secret-password@")}/ask?key={{ env.QUERY }}`,
    headers: { "X-Tenant": "{{ env.TENANT }}", "X-Api-Key": "planted-secret-literal" },
    body: { q: "{{ input }}", items: "{{ vars.items }}", n: 2 },
  };
  const inputs = ['{{ env.TENANT }} "quoted"\n', "break"];
  const cases = inputs.map((input, n) => ({ id: `c${n}`, input, vars: { items: ["a", 1] } }));
  const app = project(
    { "evals/s/suite.yaml": suite({ http, response: { output: "$.answer" }, concurrency: 1 }, cases) },
    { TENANT: "planted-secret-tenant", QUERY: "planted-secret-query" },
  );
  const { statuses, trials } = await tried(app, "--markdown", "r.md", "--junit", "r.xml", "--html", "r.html");
  expect(statuses).toEqual({ c0: "pass", c1: "fail" });
  expect(seen[0].body).toEqual({ q: inputs[0], items: ["a", 1], n: 2 });
  expect(seen[0].headers).toMatchObject({
    "x-tenant": "planted-secret-tenant",
    authorization: expect.stringMatching(/^Basic /),
  });
  expect(trials.c0.answer.output).toContain("Basic [secret]");
  expect(trials.c1.problem).toContain("[secret]");
});

test("a value from the environment is masked wherever it stands in the address", async () => {
  const server = await serve((request, response) => sendJson(response, 404, `Cannot POST ${request.url}`));
  const urls = [`${server.url}/hooks/{{ env.HOOK }}`, `${server.url}/{{ env["OTHER"] }}`, "{{ env.WHOLE }}"];
  const env = {
    HOOK: "planted-secret-hook",
    OTHER: "planted-secret-other",
    WHOLE: `${server.url}/in/planted-secret-path?sig=planted-secret-query`,
  };
  for (const url of urls) {
    const { trials } = await tried(
      project({ "evals/s/suite.yaml": suite({ http: url }, [{ id: "a" }]) }, env),
    );
    expect(trials.a.problem).toMatch(/Cannot POST .*\[secret\]/);
  }
});

test("at most four requests are in flight by default", async () => {
  let [open, peak] = [0, 0];
  const server = await serve(async (_request, response) => {
    peak = Math.max(peak, ++open);
    await sleep(20);
    open--;
    response.end("ok");
  });
  const cases = Array.from({ length: 60 }, (_, n) => `c${n}`);
  expect((await tried(project({ "evals/s/suite.yaml": suite({ http: server.url }, cases) }))).code).toBe(0);
  expect(peak).toBe(4);
});

describe("a service that noflip starts", () => {
  const SERVICE = `import { appendFileSync } from "node:fs"; import { createServer } from "node:http"; import { json } from "node:stream/consumers";
    appendFileSync("pids", process.pid + "\\n");
    process.on("SIGTERM", () => { appendFileSync("tidied", "x"); process.exit(); });
    let checks = 0;
    createServer(async (request, response) => {
      if (request.url === "/health") return response.writeHead(++checks < 3 ? 503 : 200).end();
      const { id } = await json(request);
      if (id === "crash") { console.error("out of memory"); process.exit(2); }
      setTimeout(() => response.end(checks >= 3 ? "ok" : "cold"), 30);
    }).listen(process.env.PORT, "127.0.0.1");`;
  const url = "http://127.0.0.1:{{ port }}/ask";
  const start = [process.execPath, "service.mjs"];

  test.each(["", "--concurrency=6"])(
    "is waited for, restarted after a crash that fails one case alone, and stopped %s",
    async (flag) => {
      const app = project({
        "evals/s/service.mjs": SERVICE,
        "evals/s/suite.yaml": suite({ http: { url, start, ready: "/health" } }, [
          "a",
          "b",
          "crash",
          "c",
          "d",
          "e",
        ]),
      });
      expect((await app.noflip("validate")).code).toBe(0);
      expect(app.has("evals/s/pids")).toBe(false);
      const { statuses, trials } = await tried(app, ...(flag ? [flag] : []));
      expect(statuses).toEqual({ a: "pass", b: "pass", crash: "fail", c: "pass", d: "pass", e: "pass" });
      expect(trials.crash.problem).toBe("the target exited with code 2: out of memory");
      expect(app.has("evals/s/tidied")).toBe(true);
      expect(pidsIn(app, "evals/s/pids").filter(isAlive)).toEqual([]);
    },
  );

  test("fails if it crashes at once, and is an error if it is never ready or its port is taken", async () => {
    const stale = await serve((_request, response) => response.end("ok"));
    const run = (code) => [process.execPath, "-e", code];
    const app = project({
      "evals/a/suite.yaml": suite({ http: { url, start: run("throw new Error('bad import')") } }, [
        "crashes",
      ]),
      "evals/b/suite.yaml": suite(
        { http: { url, start: run("setInterval(() => {}, 99)"), ready_timeout_ms: 200 } },
        ["deaf"],
      ),
      "evals/c/suite.yaml": suite({ http: { url: stale.url, start } }, ["taken"]),
    });
    const { trials } = await tried(app);
    expect(trials.crashes).toMatchObject({ status: "fail", problem: expect.stringContaining("bad import") });
    expect(trials.deaf).toMatchObject({ status: "error", problem: expect.stringContaining("was not ready") });
    expect(trials.taken).toMatchObject({
      status: "error",
      problem: expect.stringContaining("already listens"),
    });
  });
});
