export type Provider = "openai" | "anthropic";

export function parseModel(model: string): { provider: Provider; id: string } | undefined {
  const [, provider, id] = /^(openai|anthropic):(\S+)$/.exec(model) ?? [];
  return id ? { provider: provider as Provider, id } : undefined;
}
