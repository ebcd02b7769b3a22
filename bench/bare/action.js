// The least that any Action adds to a bare script: one upload and one check run, with no baseline, report or comment.
import { writeFileSync } from "node:fs";
import artifacts from "@actions/artifact";
import { getInput } from "@actions/core";
import { context, getOctokit } from "@actions/github";

export async function publish() {
  writeFileSync("results.json", "", { flag: "a" });
  await artifacts.uploadArtifact("results", ["results.json"], ".", { compressionLevel: 1 });
  await getOctokit(getInput("github-token")).rest.checks.create({
    ...context.repo,
    name: "bare",
    head_sha: context.sha,
    conclusion: "success",
    output: { title: "done", summary: "done" },
  });
}
