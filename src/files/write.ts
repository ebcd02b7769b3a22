import * as fs from "node:fs";
import { resolve } from "node:path";
import { codeOf, InputError, messageOf } from "../errors.js";
import { prepareFolder, sideFile } from "./side-files.js";

export type Write = (piece: string) => void;

/** A text, or bytes in pieces, or a function that writes a text in pieces. */
type Content = string | Iterable<Buffer> | ((write: Write) => void);

const BATCH = 2 ** 16;

/**
 * Leaves either the whole new file or the old one. The usual packages for this ignore a short write, which
 * is how a full disk first shows itself.
 */
export function writeAtomically(cwd: string, file: string, content: Content): void {
  try {
    const path = replaceablePath(cwd, file);
    if (path) replaceFile(path, (draft) => writeContent(draft, content, true));
    else writeContent(resolve(cwd, file), content, false);
  } catch (error) {
    throw writeError(file, error);
  }
}

/** Where the file really is. A device or a pipe, such as /dev/stdout, must be written to and never replaced. */
export function replaceablePath(cwd: string, file: string): string | undefined {
  const path = resolve(cwd, file);
  const existing = fs.statSync(path, { throwIfNoEntry: false });
  if (!existing) return path;
  return existing.isFile() || existing.isDirectory() ? fs.realpathSync(path) : undefined;
}

/** Has `fill` make a draft, which then takes the file's place. */
export function replaceFile<T>(path: string, fill: (draft: string) => T): T {
  prepareFolder(path);
  const draft = sideFile(path, "tmp");
  try {
    const result = fill(draft);
    fs.renameSync(draft, path);
    return result;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

export function writeError(file: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const remedy = codeOf(error) === "ENOSPC" ? "Free some disk space." : "Name a file that can be written.";
  return new InputError(
    `cannot write ${file}: ${messageOf(error)}`,
    `${remedy} Any earlier file is unchanged.`,
  );
}

function writeContent(path: string, content: Content, sync: boolean): void {
  const descriptor = fs.openSync(path, "w");
  let batch = "";
  const write: Write = (piece) => {
    batch += piece;
    if (batch.length < BATCH) return;
    fs.writeFileSync(descriptor, batch);
    batch = "";
  };
  try {
    if (typeof content === "function") content(write);
    else
      for (const piece of typeof content === "string" ? [content] : content)
        fs.writeFileSync(descriptor, piece);
    fs.writeFileSync(descriptor, batch);
    if (sync) fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
