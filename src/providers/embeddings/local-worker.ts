// A process of its own, so that the model's arithmetic delays no call, and V8's flag reaches no other code.
import { readFileSync } from "node:fs";
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { messageOf } from "../../errors.js";
import { withNarrowProducts } from "./narrow-products.js";

// One thread, so that a score does not depend on the machine.
env.wasm.numThreads = 1;

async function load([file = "", wide]: string[]): Promise<InferenceSession> {
  const model = readFileSync(file);
  return InferenceSession.create(wide ? withNarrowProducts(model) : model, { logSeverityLevel: 4 });
}

/** For each text, all of one length, the sum of its tokens' vectors. For a cosine that is as good as their mean. */
async function embed(session: InferenceSession, texts: number[][]): Promise<Float64Array[]> {
  const ids = texts.flat();
  const length = ids.length / texts.length;
  const values: Record<string, number[]> = { input_ids: ids, attention_mask: ids.map(() => 1) };
  const feeds = session.inputNames.map((name) => [
    name,
    new Tensor("int64", BigInt64Array.from(values[name] ?? ids.map(() => 0), BigInt), [texts.length, length]),
  ]);
  const [output] = Object.values(await session.run(Object.fromEntries(feeds)));
  const width = output?.dims[2];
  if (!output || width === undefined) throw new Error("its first output is not a vector for each token");
  const size = length * width;
  return texts.map((_, text) => {
    const total = new Float64Array(width);
    (output.data as Float32Array).subarray(text * size, (text + 1) * size).forEach((value, at) => {
      total[at % width] = (total[at % width] ?? 0) + value;
    });
    return total;
  });
}

let loaded: Promise<InferenceSession> | undefined;
process.on("disconnect", () => process.exit());
process.on("message", (texts: number[][]) => {
  loaded ??= load(process.argv.slice(2));
  void loaded
    .then((session) => embed(session, texts))
    .catch(messageOf)
    .then((reply) => process.send?.(reply));
});
