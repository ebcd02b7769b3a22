import { InvalidArgumentError } from "commander";
import { parseModel } from "../providers/connection.js";

export function parseModelFlag(text: string): string {
  if (parseModel(text)) return text;
  throw new InvalidArgumentError("Give it as openai:ID or anthropic:ID.");
}
