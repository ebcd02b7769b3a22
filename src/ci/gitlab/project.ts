import type { RestApi } from "../rest.js";

export interface Project {
  /** `projects/ID` */
  path: string;
  /** The name of the job that stores baselines and writes the note. */
  job: string;
  /** With an access token, which alone may list pipelines and write notes. */
  asUser?: RestApi;
  asJob: RestApi;
}

export const TOKEN_ADVICE = "Set `NOFLIP_GITLAB_TOKEN` to a project access token with the `api` scope.";
