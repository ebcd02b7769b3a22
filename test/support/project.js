import { spawn, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { expect, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { startModels } from "../stand-ins/models.js";
import { readStored } from "./stored.js";

export const ROOT = resolve(import.meta.dirname, "../..");
/** The bundle, or with NOFLIP_DIST=build the compiler's output, which is quicker to make. */
export const DIST = resolve(ROOT, process.env.NOFLIP_DIST ?? "dist");
/** Public data sets that are no part of the project. Tests that need them are skipped without it. */
export const DATA = process.env.NOFLIP_DATA;
/** A Python that has the packages of test/frameworks/requirements.txt. Tests that need it are skipped without it. */
export const FRAMEWORKS_PYTHON = process.env.NOFLIP_FRAMEWORKS_PYTHON;
/** Node 24, on which GitHub runs the Action. Tests that need it are skipped unless it is on the PATH. */
export const findActionsNode = () =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "node"))
    .find((node) => spawnSync(node, ["--version"], { encoding: "utf8" }).stdout?.startsWith("v24."));
/** Every secret that a test plants holds this text, and every process that a test runs is searched for it. */
export const PLANTED = "planted-secret";

const INHERITED = /^(PATH|HOME|TMPDIR|LANG|SYSTEMROOT|NODE_EXTRA_CA_CERTS|HF_.*|XDG_CACHE_HOME)$/i;

/**
 * A temporary folder, removed after the test, in which the built CLI runs. In `files`, text and Buffers are
 * written as they are; other values as YAML, JSON or JSON Lines, by the file's name.
 */
export function project(files = {}, env = {}) {
  const dir = mkdtempSync(join(tmpdir(), "noflip-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const given = new Set();
  const self = {
    dir,
    env: {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
      NOFLIP_PATIENCE: "0.3",
      ...env,
    },
    path: (name) => join(dir, name),
    has: (name) => existsSync(join(dir, name)),
    read: (name) => readFileSync(join(dir, name), "utf8"),
    readJson: (name) => JSON.parse(self.read(name)),
    readRun: (name) => readStored(join(dir, name)),
    write(more) {
      for (const [name, content] of Object.entries(more)) {
        mkdirSync(dirname(join(dir, name)), { recursive: true });
        writeFileSync(join(dir, name), serialise(name, content));
        given.add(realpathSync(join(dir, name)));
      }
      return self;
    },
    /** Starts a Node script here. `done` gives { code, stdout, stderr, output }, once no secret is found to have leaked. */
    start(script, args = [], { node = process.execPath, ...options } = {}) {
      const child = spawn(node, [script, ...args], {
        cwd: dir,
        ...options,
        env: { ...self.env, ...options.env },
      });
      onTestFinished(() => child.kill("SIGKILL"));
      const text = { stdout: "", stderr: "" };
      for (const name of ["stdout", "stderr"])
        child[name].setEncoding("utf8").on("data", (chunk) => (text[name] += chunk));
      const done = new Promise((closed) => child.on("close", closed)).then((code) => {
        const output = text.stdout + text.stderr;
        // The runner hides what follows add-mask, and shows no such line.
        expect(output.replace(/^::add-mask::.*$/gm, "")).not.toContain(PLANTED);
        expect(leaks(dir, given)).toEqual([]);
        return { code, ...text, output };
      });
      return { child, done };
    },
    noflip: (...args) => self.start(join(DIST, "cli.js"), args).done,
    /** Runs with --json. `cases` holds the cases of every suite by id, and `changes` their changes. */
    async json(...args) {
      const result = await self.noflip(...args, "--json");
      const json = JSON.parse(result.stdout);
      const all = json.suites?.flatMap((suite) => suite.cases ?? []).filter((each) => each.id) ?? [];
      const by = (pick) => Object.fromEntries(all.map((each) => [each.id, pick(each)]));
      return {
        ...result,
        ...json,
        json,
        suite: json.suites?.[0],
        cases: by((each) => each),
        changes: by((each) => each.change),
      };
    },
  };
  return self.write(files);
}

/** The model stand-in, closed after the test. Pass its `env` to `project`. */
export async function models(reply, options) {
  const server = await startModels(reply, options);
  onTestFinished(() => server.close());
  return server;
}

export function readDataLines(name) {
  return readFileSync(join(DATA, name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function serialise(name, content) {
  if (typeof content === "string" || Buffer.isBuffer(content)) return content;
  if (name.endsWith(".jsonl")) return content.map((line) => `${JSON.stringify(line)}\n`).join("");
  return name.endsWith(".json")
    ? JSON.stringify(content, null, 2)
    : stringify(content, { aliasDuplicateObjects: false });
}

/** The files, other than those that the test wrote itself, which hold a planted secret. */
function leaks(dir, given) {
  // A process that the end of its test killed closes after the folder has gone.
  if (!existsSync(dir)) return [];
  return readdirSync(dir, { recursive: true, withFileTypes: true })
    .map((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : undefined))
    .filter((path) => path && !/[\\/](node_modules|\.git)[\\/]/.test(path))
    .filter((path) => existsSync(path) && readFileSync(path).includes(PLANTED))
    .filter((path) => !given.has(realpathSync(path)));
}
