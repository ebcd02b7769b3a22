import { execFileSync } from "node:child_process";

const SETTINGS = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];

/** Runs git in `folder`, whatever the machine's own settings, and gives its output. */
export function git(folder, ...args) {
  const settings = SETTINGS.flatMap((setting) => ["-c", setting]);
  return execFileSync("git", [...settings, ...args], { cwd: folder, encoding: "utf8", stdio: "pipe" }).trim();
}
