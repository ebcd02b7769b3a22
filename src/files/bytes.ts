import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { InputError } from "../errors.js";
import { readError } from "./read.js";
import { writeError } from "./write.js";

/** A file's content, which stays readable after the file is replaced or deleted. */
export interface Bytes {
  size: number;
  read(start: number, end: number): Buffer;
}

export interface Line {
  text: string;
  start: number;
  /** Past its line end. */
  end: number;
}

/** A file up to this size is simply held in memory. */
const SMALL = 32 * 2 ** 20;
/** Small enough for its text to be collected as cheaply as any short-lived value. */
const CHUNK = 2 ** 16;

const unreachable = new FinalizationRegistry((descriptor: number) => fs.close(descriptor, () => {}));

export function bytesIn(buffer: Buffer): Bytes {
  return { size: buffer.length, read: (start, end) => buffer.subarray(start, end) };
}

/** Takes over the descriptor, and closes it once nothing can read from it any more. */
export function bytesAt(descriptor: number): Bytes {
  const bytes: Bytes = {
    size: fs.fstatSync(descriptor).size,
    read(start, end) {
      const buffer = Buffer.allocUnsafe(end - start);
      return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, buffer.length, start));
    },
  };
  unreachable.register(bytes, descriptor);
  return bytes;
}

export function openBytes(cwd: string, file: string): Bytes {
  const path = resolve(cwd, file);
  try {
    if (fs.statSync(path).size <= SMALL) return bytesIn(fs.readFileSync(path));
    // Windows does not let an open file be replaced.
    if (process.platform === "win32") return bytesAt(openTemporary(path));
    return unchanging(fs.openSync(path, "r"), file);
  } catch (error) {
    throw readError(file, error);
  }
}

/** A file that is written over in place, as `cp` does it, would give other bytes than were checked. */
function unchanging(descriptor: number, file: string): Bytes {
  const bytes = bytesAt(descriptor);
  const { mtimeMs } = fs.fstatSync(descriptor);
  return {
    size: bytes.size,
    read(start, end) {
      const buffer = bytes.read(start, end);
      if (fs.fstatSync(descriptor).mtimeMs === mtimeMs) return buffer;
      throw new InputError("this file was written over while it was in use", "Run the command again.", {
        file,
      });
    },
  };
}

/** A file with no name, empty or a copy, which the system removes however the process ends. */
export function openTemporary(original?: string): number {
  const path = join(tmpdir(), `noflip-${randomUUID()}`);
  try {
    if (original) fs.copyFileSync(original, path);
    const descriptor = fs.openSync(path, original ? "r" : "wx+", 0o600);
    fs.rmSync(path);
    return descriptor;
  } catch (error) {
    throw writeError(path, error);
  }
}

/** All that a stream gives, or `undefined` as soon as that is more than `maxBytes`. */
export async function spool(chunks: AsyncIterable<Uint8Array>, maxBytes: number): Promise<Bytes | undefined> {
  const descriptor = openTemporary();
  const bytes = bytesAt(descriptor);
  for await (const chunk of chunks) {
    bytes.size += chunk.length;
    if (bytes.size > maxBytes) return undefined;
    try {
      fs.writeFileSync(descriptor, chunk);
    } catch (error) {
      throw writeError(`a temporary file in ${tmpdir()}`, error);
    }
  }
  return bytes;
}

export function* chunksOf(bytes: Bytes): Generator<Buffer> {
  for (let at = 0; at < bytes.size; at += CHUNK) yield bytes.read(at, Math.min(at + CHUNK, bytes.size));
}

/** Whole lines, many at a time. A last line that has no line end is left out: it may have been cut short. */
export function* blocksOf(bytes: Bytes): Generator<{ block: Buffer; start: number }> {
  for (let start = 0, length = CHUNK; ; ) {
    const chunk = bytes.read(start, Math.min(start + length, bytes.size));
    const block = chunk.subarray(0, chunk.lastIndexOf(10) + 1);
    yield { block, start };
    if (chunk.length < length) return;
    start += block.length;
    length = block.length === 0 ? length * 2 : CHUNK;
  }
}

export function* linesOf(bytes: Bytes): Generator<Line> {
  for (const { block, start } of blocksOf(bytes)) {
    for (let at = 0, end = 0; at < block.length; at = end) {
      end = block.indexOf(10, at) + 1;
      yield { text: block.toString("utf8", at, end).trimEnd(), start: start + at, end: start + end };
    }
  }
}
