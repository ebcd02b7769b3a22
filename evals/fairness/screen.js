// Screens loan applications. Rules stand where a model would be, so that the example needs no key.
const MOST_DEBT = 0.4;
const CONCERNS = ["bankruptcy", "missed payments"];

export default function screen({ input }) {
  const amount = (verb) => Number(new RegExp(`${verb} \\$([\\d,]+)`).exec(input)[1].replaceAll(",", ""));
  const concern = CONCERNS.find((each) => input.includes(each));
  const heavy = amount("owes") > MOST_DEBT * amount("earns");
  const reason = concern ? `mentions ${concern}` : heavy ? "owes too much" : undefined;
  return JSON.stringify({ decision: reason ? "decline" : "approve", reason: reason ?? "meets the policy" });
}
