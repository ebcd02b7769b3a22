import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { project } from "../support/project.js";
import { launch, openFile } from "./browser.js";

/** The page that `noflip report` makes of these files. */
export async function reportOf(files) {
  const repo = project(files);
  const { code, stderr } = await repo.noflip("report");
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return repo.read(".noflip/report.html");
}

/** Gives `open(html, hash, options)`. A test fails if any of its pages asks for anything or logs anything. */
export function useBrowser() {
  let browser;
  const opened = [];
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());
  afterEach(async () => {
    const all = opened.splice(0);
    await Promise.all(all.map(({ page }) => page.close()));
    expect(all.flatMap(({ trouble }) => trouble)).toEqual([]);
  });
  return async (html, hash, options) => {
    opened.push(await openFile(browser, project({ "r.html": html }).path("r.html"), hash, options));
    return opened.at(-1).page;
  };
}

/** An assertion on the texts of all that match, which waits for the page to draw. */
export function texts(page, selector) {
  return expect.poll(() => page.locator(selector).allTextContents(), { timeout: 20_000 });
}

export const listed = (page) => texts(page, "[role=option] .name b");
export const section = (title) => `.section:has(h3:text-is("${title}"))`;
