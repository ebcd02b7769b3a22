import { once as nextEvent } from "node:events";
import { join } from "node:path";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import { messageOf } from "../../errors.js";
import type { Run } from "../../record/run.js";
import { copyRun } from "../../record/run-file.js";
import { once } from "../../values.js";
import { ServiceError } from "../service.js";
import { BASELINE_FILE } from "./artifacts.js";
import type { Step } from "./step.js";

export interface UploadRequest {
  name: string;
  files: [string, ...string[]];
  raw: boolean;
  /** Whether an artifact of the same name gives way. */
  replace: boolean;
  port: MessagePort;
}

export interface UploadReply {
  id?: number;
  error?: string;
}

/** Call it early, so that the client is loaded by the time that there is something to upload. */
export const startUploader = once((): { thread: Worker; failure: Promise<UploadReply> } => {
  // Built piecemeal, or the bundler would take the thread for an asset of its own.
  const thread = new Worker(new URL(import.meta.url.replace(/[^/]*$/, "upload-thread.js")), {
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  });
  const failure = new Promise<UploadReply>((fail) =>
    thread.on("error", (error) => fail({ error: messageOf(error) })),
  );
  thread.unref();
  return { thread, failure };
});

/** Uploads files of one folder, and gives the artifact's id. A `raw` file is not zipped, so a browser can open it. */
export async function upload(
  { job }: Step,
  name: string,
  files: UploadRequest["files"],
  raw = false,
): Promise<number | undefined> {
  const { thread, failure } = startUploader();
  const { port1: replies, port2: port } = new MessageChannel();
  // In a first attempt the name belongs to another step, whose artifact must stay.
  thread.postMessage({ name, files, raw, replace: job.attempt > 1, port } satisfies UploadRequest, [port]);
  const replied = nextEvent(replies, "message").then(([reply]) => reply as UploadReply);
  const { id, error } = await Promise.race([replied, failure]);
  replies.close();
  if (error !== undefined) throw new ServiceError(error);
  return id;
}

/** A run, and the baseline that it was gated against, so that the artifact alone gives the verdict. */
export function uploadWithBaseline(
  step: Step,
  name: string,
  run: string,
  baseline?: Run,
): Promise<number | undefined> {
  if (!baseline) return upload(step, name, [run]);
  copyRun(step.scratch, BASELINE_FILE, baseline);
  return upload(step, name, [run, join(step.scratch, BASELINE_FILE)]);
}

/** The rule by which the upload client refuses GitHub Enterprise Server. */
export function hasArtifacts({ job }: Step): boolean {
  return /^github\.com$|\.ghe\.com$|\.localhost$/i.test(new URL(job.server).hostname);
}
