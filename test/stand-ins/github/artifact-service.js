import { hash } from "node:crypto";
import { sendJson } from "../server.js";

const SERVICE = "/twirp/github.actions.results.api.v1.ArtifactService/";

export const digestOf = (content) => `sha256:${hash("sha256", content)}`;

/** Puts a finished artifact in a run, as an upload would. */
export function addArtifact(state, run, name, content, fields = {}) {
  const artifact = {
    id: state.nextId(),
    run,
    attempt: run.run_attempt,
    name,
    content,
    digest: digestOf(content),
    expired: false,
    ...fields,
  };
  state.artifacts.push(artifact);
  return artifact;
}

/** The service that @actions/artifact uploads through. */
export async function serveTwirp(state, call, response) {
  const refuse = (status, msg) => sendJson(response, status, { code: "error", msg });
  const { job, body } = call;
  if (
    !job ||
    body.workflow_run_backend_id !== `run-${job.run.id}` ||
    body.workflow_job_run_backend_id !== job.id
  )
    return refuse(401, "the token is not this job's");
  const fault = await state.intercept(call);
  if (fault) return refuse(fault.status, fault.message ?? "scripted fault");
  const name = body.name ?? body.name_filter;
  const twins = state.artifacts.filter((each) => each.run === job.run && each.name === name);
  const remove = () => (state.artifacts = state.artifacts.filter((each) => !twins.includes(each)));
  state.uploads ??= new Map();
  const blob = `${job.id}-${hash("sha256", name)}`;
  switch (call.path.replace(SERVICE, "")) {
    case "CreateArtifact":
      if (/["<>|*?\\/:\r\n]/.test(name) || body.version !== 7) return refuse(400, "invalid artifact");
      if (twins.some(({ attempt }) => attempt === job.run.run_attempt || state.onRerun === "conflict"))
        return refuse(409, "an artifact with this name already exists on the workflow run");
      if (state.onRerun === "vanish") remove();
      state.uploads.set(blob, { blocks: new Map(), type: body.mime_type });
      return sendJson(response, 200, {
        ok: true,
        signed_upload_url: `${state.blobUrl}/account/uploads/${blob}?sig=signature`,
      });
    case "FinalizeArtifact": {
      const { content, type } = state.uploads.get(blob);
      if (body.size !== String(content.length) || body.hash !== digestOf(content))
        return refuse(400, "size or hash differs");
      const { id } = addArtifact(state, job.run, name, content, { type });
      return sendJson(response, 200, { ok: true, artifact_id: String(id) });
    }
    case "ListArtifacts": {
      const { workflow_run_backend_id, workflow_job_run_backend_id } = body;
      const ids = { workflow_run_backend_id, workflow_job_run_backend_id };
      const artifacts = twins.map(({ id, content }) => ({
        ...ids,
        database_id: String(id),
        name,
        size: String(content.length),
      }));
      return sendJson(response, 200, { artifacts });
    }
    case "DeleteArtifact":
      remove();
      return sendJson(response, 200, { ok: true, artifact_id: String(twins[0].id) });
    default:
      return refuse(404, "no such method");
  }
}

/** Blob storage: signed addresses, which must never be sent a token. */
export function serveBlobs(state, request, response, body) {
  const { pathname, searchParams } = new URL(request.url, state.blobUrl);
  const blob = pathname.split("/").at(-1);
  if (request.headers.authorization) state.violations.push(`a token was sent to ${pathname}`);
  if (request.method === "GET") {
    const { content, type = "application/zip" } = state.artifacts.find(({ id }) => id === Number(blob));
    return response.writeHead(200, { "content-type": type }).end(content);
  }
  const upload = state.uploads.get(blob);
  if (searchParams.get("comp") === "block") upload.blocks.set(searchParams.get("blockid"), body);
  else {
    const order = [...body.toString().matchAll(/<Latest>(.*?)<\/Latest>/g)];
    upload.content = Buffer.concat(order.map(([, id]) => upload.blocks.get(id)));
  }
  response.writeHead(201).end();
}
