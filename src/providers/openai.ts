import OpenAI, { AzureOpenAI } from "openai";
import type { Connection } from "./chat.js";
import { clientOptions } from "./client-options.js";

export function openaiClient(connection: Connection): OpenAI {
  const options = clientOptions(connection);
  const { apiVersion, baseUrl } = connection;
  if (!apiVersion) return new OpenAI(options);
  return new AzureOpenAI({ ...options, apiVersion, baseURL: baseUrl.replace(/(\/openai)?\/*$/, "/openai") });
}
