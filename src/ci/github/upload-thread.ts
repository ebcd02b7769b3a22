// A thread of its own, since loading the artifact client takes about as long as a small run.
import { dirname } from "node:path";
import { parentPort } from "node:worker_threads";
import client from "@actions/artifact";
import { messageOf } from "../../errors.js";
import type { UploadReply, UploadRequest } from "./upload.js";

async function send({ name, files, raw }: UploadRequest): Promise<number | undefined> {
  return (
    await client.uploadArtifact(name, files, dirname(files[0]), { skipArchive: raw, compressionLevel: 1 })
  ).id;
}

async function upload(request: UploadRequest): Promise<UploadReply> {
  const taken = (error: unknown): boolean => messageOf(error).includes("(409)");
  try {
    const id = await send(request).catch(async (error: unknown) => {
      if (!taken(error) || !request.replace) throw error;
      await client.deleteArtifact(request.name);
      return send(request);
    });
    return { id };
  } catch (error) {
    return {
      error: taken(error)
        ? `this workflow run already has an artifact ${request.name}; give each use of the Action its own \`name\``
        : messageOf(error),
    };
  }
}

parentPort?.on("message", (request: UploadRequest) => {
  // The client's log goes out first, so that it stays inside the step's group.
  void upload(request).then((reply) => process.stdout.write("", () => request.port.postMessage(reply)));
});
