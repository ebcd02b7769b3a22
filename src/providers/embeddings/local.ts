import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Setup } from "../../config/setup.js";
import { messageOf } from "../../errors.js";
import { TrialError } from "../../exec/faults.js";
import type { Services } from "../../exec/services.js";
import { digest } from "../../files/fingerprint.js";
import { isFile, readBytes } from "../../files/read.js";
import { once } from "../../values.js";
import type { Embedder } from "./hosted.js";
import { cacheFolder, defaultModelFolder, PINNED } from "./local-download.js";
import { ModelPool } from "./local-pool.js";

/** The most that the default model is meant to read at once, less the two tokens that frame a text. */
const WINDOW_TOKENS = 254;
const MOST_CHARACTERS = 100_000;
const MODEL_FILES = ["onnx/model.onnx", "model.onnx", "onnx/model_quantized.onnx", "model_quantized.onnx"];

export function defaultEmbedder(services: Services): Embedder {
  const embed = embedding(services, { isDefault: true }, async () => {
    const folder = await defaultModelFolder(services);
    return [join(folder, "tokenizer.json"), join(folder, "onnx/model.onnx")];
  });
  return cached(PINNED.map(({ sha256 }) => sha256).join(), embed, services);
}

/** Any sentence-transformers model that is pooled by its mean, exported to ONNX. */
export function folderEmbedder(name: string, setup: Setup): Embedder {
  const { cwd } = setup.services;
  const find = (names: string[]): string => {
    const path = names.map((each) => resolve(cwd, setup.locateAnywhere(join(name, each)))).find(isFile);
    if (path) return path;
    throw setup.place
      .at("folder")
      .error(`${name} has no ${names[0]}`, "Name a folder that holds tokenizer.json and onnx/model.onnx.");
  };
  const files: [string, string] = [find(["tokenizer.json"]), find(MODEL_FILES)];
  const pin = files.map((file) => digest(readBytes(cwd, file, setup.place.location))).join();
  return cached(
    pin,
    embedding(setup.services, { isDefault: false }, async () => files),
    setup.services,
  );
}

/** Keeps the vectors of recurring texts on disk. A provider's are not kept, since its model can change. */
function cached(pin: string, embed: (text: string) => Promise<Float64Array>, services: Services): Embedder {
  const folder = join(cacheFolder(services), "vectors");
  return {
    pin,
    async embed(text, recurs) {
      if (!recurs) return embed(text);
      const file = join(folder, digest(`${pin} ${WINDOW_TOKENS} ${text}`));
      return readVector(file) ?? writeVector(file, await embed(text));
    },
  };
}

/** A file is its vector's fingerprint and then the vector, so a damaged or half-written one is passed over. */
function readVector(file: string): Float64Array | undefined {
  if (!isFile(file)) return undefined;
  const content = readFileSync(file);
  const bytes = new Uint8Array(content.subarray(content.indexOf("\n") + 1));
  return content.toString("latin1").startsWith(`${digest(bytes)}\n`)
    ? new Float64Array(bytes.buffer)
    : undefined;
}

function writeVector(file: string, vector: Float64Array): Float64Array {
  const bytes = new Uint8Array(vector.buffer);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, Buffer.concat([Buffer.from(`${digest(bytes)}\n`), bytes]));
  } catch {
    // A cache that is read-only or full only costs time.
  }
  return vector;
}

function embedding(
  services: Services,
  { isDefault }: { isDefault: boolean },
  files: () => Promise<[tokenizer: string, model: string]>,
): (text: string) => Promise<Float64Array> {
  const ready = once(async () => {
    const [tokenizer, model] = await files();
    return { windowsOf: await readTokenizer(tokenizer), pool: new ModelPool(model, isDefault, services) };
  });
  return async (text) => {
    if (text.length > MOST_CHARACTERS)
      throw new TrialError(
        `a text of ${text.length} characters is over the limit of ${MOST_CHARACTERS} for a local model`,
      );
    const { windowsOf, pool } = await ready();
    const vectors = await Promise.all(windowsOf(text).map((ids) => pool.embed(ids)));
    return vectors.reduce((total, vector) => total.map((value, at) => value + (vector[at] ?? 0)));
  };
}

/** A long text is read in even windows, all of them: cut short, it would pass whatever its end said. */
async function readTokenizer(file: string): Promise<(text: string) => number[][]> {
  const { Tokenizer } = await import("@huggingface/tokenizers");
  try {
    const tokenizer = new Tokenizer(JSON.parse(readFileSync(file, "utf8")), {});
    return (text) => {
      const { ids } = tokenizer.encode(text);
      const inner = ids.slice(1, -1);
      const count = Math.max(1, Math.ceil(inner.length / WINDOW_TOKENS));
      const size = Math.ceil(inner.length / count);
      return Array.from({ length: count }, (_, at) => [
        ...ids.slice(0, 1),
        ...inner.slice(at * size, (at + 1) * size),
        ...ids.slice(-1),
      ]);
    };
  } catch (error) {
    throw new TrialError(`cannot read ${file}: ${messageOf(error)}`);
  }
}
