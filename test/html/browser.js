import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const CHROMIUM = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

export function launch() {
  return chromium.launch({
    executablePath: CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
}

/** Opens a file in a fresh page. `trouble` gathers every request, error and breach of the page's policy. */
export async function openFile(browser, path, hash = "", options = {}) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, ...options });
  page.setDefaultTimeout(20_000);
  const url = pathToFileURL(path).href;
  const trouble = [];
  page.on("request", (request) => request.url().startsWith(url) || trouble.push(request.url()));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  await page.goto(`${url}#${hash}`, { waitUntil: options.waitUntil });
  return { page, trouble };
}
