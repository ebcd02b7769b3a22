import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { codeOf, InputError, messageOf } from "../errors.js";

/**
 * Leaves either the whole new file or the old one. The usual packages for this ignore a short write, which
 * is how a full disk first shows itself.
 */
export function writeAtomically(cwd: string, file: string, content: string | Iterable<string>): void {
  const pieces = typeof content === "string" ? [content] : content;
  try {
    const path = resolve(cwd, file);
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    // A device or a pipe, such as /dev/stdout, must be written to and never replaced.
    if (existing && !existing.isFile()) writePieces(path, pieces, false);
    else replace(existing ? fs.realpathSync(path) : path, pieces);
  } catch (error) {
    throw writeError(file, error);
  }
}

export function writeError(file: string, error: unknown): InputError {
  const remedy = codeOf(error) === "ENOSPC" ? "Free some disk space." : "Name a file that can be written.";
  return new InputError(
    `cannot write ${file}: ${messageOf(error)}`,
    `${remedy} Any earlier file is unchanged.`,
  );
}

function replace(path: string, pieces: Iterable<string>): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writePieces(draft, pieces, true);
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function writePieces(path: string, pieces: Iterable<string>, sync: boolean): void {
  const descriptor = fs.openSync(path, "w");
  try {
    for (const piece of pieces) fs.writeFileSync(descriptor, piece);
    if (sync) fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
