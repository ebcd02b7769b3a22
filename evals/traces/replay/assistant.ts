// Takes one step of a conversation. Rules stand in for the model, so that the example needs no key.

interface Message {
  role: string;
  content: string;
}

const call = (name: string, loan: number) => ({ output: "", tool_calls: [{ name, args: { loan } }] });
const say = (output: string) => ({ output, tool_calls: [] });

export default function step({ input: messages }: { input: Message[] }) {
  const question = messages.findLast(({ role }) => role === "user")?.content ?? "";
  const loan = Number(/\d+/.exec(question));
  const last = messages.at(-1);
  if (last?.role !== "tool") return call("get_loan", loan);
  const found = JSON.parse(last.content);
  if (found.due) return say(`Renewed until ${found.due}.`);
  if (!question.includes("renew")) return say(`You owe ${found.fine ?? "nothing"}.`);
  if (found.reserved) return say("That book is reserved, so it cannot be renewed.");
  return call("renew_loan", loan);
}
