// Plays a push, a breaking pull request and its fix through act, and prints what happened as JSON.
// act opens a socket to a public address whatever its flags, so this runs only where there is nothing but loopback.
import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { validateRequest } from "../stand-ins/github/openapi.js";
import { createRepository } from "../support/action.js";

execFileSync("ip", ["link", "set", "lo", "up"]);
if (Object.keys(networkInterfaces()).some((name) => name !== "lo"))
  throw new Error("run this under unshare -n");

const { files, breaking, fixing } = JSON.parse(readFileSync(0, "utf8"));
const repo = await createRepository(files, { validate: validateRequest });

/** Only what act cannot know: where the stand-in is, and which of its runs this is. */
const GIVEN = [
  "GITHUB_API_URL",
  "GITHUB_SERVER_URL",
  "GITHUB_REPOSITORY",
  "GITHUB_RUN_ID",
  "ACTIONS_RESULTS_URL",
  "ACTIONS_RUNTIME_TOKEN",
];

async function act(event) {
  const { main, cwd, env } = repo.prepare(event);
  const action = join(env.HOME, "action");
  mkdirSync(join(action, "dist"), { recursive: true });
  cpSync(new URL("../../action.yml", import.meta.url), join(action, "action.yml"));
  writeFileSync(join(action, "dist/action.js"), `import(${JSON.stringify(pathToFileURL(main))});\n`);
  repo.github.jobs.set("dummy", repo.github.jobs.get(env.ACTIONS_RUNTIME_TOKEN));
  const flags = [
    ["--eventpath", env.GITHUB_EVENT_PATH],
    ["-P", "ubuntu-latest=-self-hosted"],
    ["--no-cache-server", "--action-offline-mode"],
    ["--container-daemon-socket", "-"],
    ["-s", "GITHUB_TOKEN=dummy"],
    ["--local-repository", `noflip/noflip@v0=${action}`],
    ...GIVEN.map((name) => ["--env", `${name}=${env[name]}`]),
  ];
  const child = spawn("act", [event.run.event, ...flags.flat()], {
    cwd,
    env: { PATH: env.PATH, HOME: env.HOME, ACT_DISABLE_VERSION_CHECK: "1" },
  });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));
  const code = await new Promise((closed) => child.on("close", closed));
  event.run.status = "completed";
  return { code, log };
}

try {
  const jobs = [await act(repo.onBranch("push"))];
  const pull = repo.open(breaking);
  jobs.push(await act(repo.onPullRequest(pull)));
  jobs.push(await act(repo.onPullRequest(repo.update(pull, fixing))));
  const { checks, comments, violations, requests } = repo.github;
  console.log(JSON.stringify({ jobs, checks, comments, violations, requests: requests.length }));
} finally {
  await repo.close();
}
