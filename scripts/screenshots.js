// Makes docs/images/terminal.png and comment.png from the shipping demo. Needs tmux and Chromium.
// The terminal is what tmux drew. The comment is the real Markdown under GitHub's style sheet, not GitHub itself.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { launch } from "../test/html/browser.js";

const ROOT = resolve(import.meta.dirname, "..");
const COLOURS = { 31: "#ff7b72", 32: "#56d364", 33: "#e3b341", 36: "#76e3ea" };
const BACKGROUND = "#0d1117";

/** Plays the demo in a tmux server of its own, and gives the report's part of the screen. */
function playInTmux(dir, markdownFile) {
  const { CI: _ci, NO_COLOR: _noColour, ...env } = process.env;
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", join(dir, "tmux"), ...args], {
      env,
      encoding: "utf8",
      timeout: 120_000,
    });
  const script = '"$0" evals/shipping/demo/play.js --markdown "$1"; tmux wait-for -S played; sleep 60';
  tmux(
    "new-session",
    "-d",
    "-x",
    "112",
    "-y",
    "90",
    "-c",
    ROOT,
    "sh",
    "-c",
    script,
    process.execPath,
    markdownFile,
  );
  try {
    tmux("wait-for", "played");
    const screen = tmux("capture-pane", "-p", "-e");
    const report = /noflip run\n(.*)\n\n\S*The total rose/s.exec(screen)?.[1];
    if (!report) throw new Error(`The demo showed no report:\n${screen}`);
    return `$ noflip run\n${report}`;
  } finally {
    tmux("kill-server");
  }
}

function terminalPage(screen) {
  let style = {};
  const [plain, ...styled] = screen.replaceAll("&", "&amp;").replaceAll("<", "&lt;").split("\u001B[");
  const spans = styled.map((part) => {
    const [, codes, text] = /^([\d;]*)m(.*)$/s.exec(part);
    for (const code of codes.split(";").map(Number)) {
      if (code === 0) style = {};
      else style[code >= 30 && code <= 39 ? "colour" : code] = COLOURS[code] ?? (code < 30 || undefined);
    }
    const colour = style.colour ?? (style[2] ? "#8b949e" : "#e6edf3");
    const paint = style[7] ? `background:${colour};color:${BACKGROUND}` : `color:${colour}`;
    return `<span style="${paint};font-weight:${style[1] ? 700 : 400}">${text}</span>`;
  });
  const look = `margin:0;padding:18px 22px;width:max-content;background:${BACKGROUND};color:#e6edf3`;
  return `<pre id="shot" style="${look};font:13px/1.4 'DejaVu Sans Mono',monospace">${plain}${spans.join("")}</pre>`;
}

function commentPage(markdown) {
  const css = readFileSync(join(ROOT, "node_modules/github-markdown-css/github-markdown-light.css"), "utf8");
  const html = micromark(markdown, {
    allowDangerousHtml: true,
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
  })
    .replace(/^- .*$/gm, '<span class="pl-md">$&</span>')
    .replace(/^\+ .*$/gm, '<span class="pl-mi1">$&</span>');
  const look = "width:782px;padding:16px;font-size:14px;border:1px solid #d1d9e0;border-radius:6px";
  return `<style>${css}</style><div id="shot" class="markdown-body" style="${look}">${html}</div>`;
}

const dir = mkdtempSync(join(tmpdir(), "noflip-shots-"));
const browser = await launch();
try {
  const markdownFile = join(dir, "comment.md");
  const terminal = terminalPage(playInTmux(dir, markdownFile));
  const page = await browser.newPage();
  for (const [name, html] of Object.entries({
    terminal,
    comment: commentPage(readFileSync(markdownFile, "utf8")),
  })) {
    await page.setContent(`<!doctype html>${html}`);
    await page.locator("#shot").screenshot({ path: join(ROOT, "docs/images", `${name}.png`) });
  }
} finally {
  await browser.close();
  rmSync(dir, { recursive: true, force: true });
}
