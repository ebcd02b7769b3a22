import { fingerprint } from "../../files/fingerprint.js";
import { noneOn } from "./api.js";
import type { Step } from "./step.js";

/** The workflow run that a comment speaks for. */
export interface Source {
  workflow: string;
  runId: number;
}

interface Comment {
  id: number;
  body?: string;
  user: { login: string } | null;
}

const DEFAULT_AUTHOR = "github-actions[bot]";

/** Keeps one comment for each use of the Action. */
export async function postComment(
  step: Step,
  pullRequest: number,
  source: Source,
  body: string,
): Promise<void> {
  const { api, job, inputs } = step;
  const marker = `<!-- noflip ${fingerprint([source.workflow, inputs.key])} run `;
  const own = await findOwn(step, pullRequest, marker);
  // A slow run of an older commit must not replace the report on a newer one.
  if (Number.parseInt(own?.body?.slice(marker.length) ?? "", 10) > source.runId) return;
  const comment = { ...job.repo, body: `${marker}${source.runId} -->\n${body}` };
  const edited =
    own && (await api.issues.updateComment({ ...comment, comment_id: own.id }).catch(noneOn(404)));
  if (!edited) await api.issues.createComment({ ...comment, issue_number: pullRequest });
}

/** Anyone can copy the marker into a comment of theirs, so the author counts too. */
async function findOwn(step: Step, pullRequest: number, marker: string): Promise<Comment | undefined> {
  const { api, job } = step;
  const list = { ...job.repo, issue_number: pullRequest, per_page: 100 };
  const marked: Comment[] = [];
  for await (const { data } of api.paginate.iterator(api.issues.listComments, list)) {
    marked.push(...data.filter(({ body }) => body?.startsWith(marker)));
    const usual = marked.find(({ user }) => user?.login === DEFAULT_AUTHOR);
    if (usual) return usual;
  }
  if (marked.length === 0) return undefined;
  // The REST API cannot say whose an installation's token is.
  const { viewer } = await api
    .graphql<{ viewer: { login: string } }>("query { viewer { login } }")
    .catch(() => ({ viewer: { login: DEFAULT_AUTHOR } }));
  return marked.find(({ user }) => user?.login === viewer.login);
}
