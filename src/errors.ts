export interface Location {
  file: string;
  line?: number;
}

/** A mistake in usage, configuration or an input file. It exits 2 and is shown without a stack. */
export class InputError extends Error {
  constructor(
    readonly problem: string,
    readonly remedy: string,
    readonly location?: Location,
  ) {
    super(`${location ? `${showLocation(location)}: ` : ""}${problem}\n  ${remedy}`);
  }
}

/** The run was interrupted by a signal. Nothing is stored but the journal, so the previous baseline stands. */
export class Interrupted extends Error {}

export function showLocation({ file, line }: Location): string {
  return line === undefined ? file : `${file}:${line}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's code for an error, such as `ENOENT`, wherever in its chain of causes it is. */
export function codeOf(error: unknown): string | undefined {
  if (typeof error !== "object" || error === null) return undefined;
  const { code, cause } = error as { code?: unknown; cause?: unknown };
  return typeof code === "string" ? code : codeOf(cause);
}
