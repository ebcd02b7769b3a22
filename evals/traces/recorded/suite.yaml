name: traces
description: A library assistant's traces, graded as they were recorded.
version: 1

target:
  recorded: [../conversations.jsonl, ../spans.json]

graders:
  calls: { type: tool_calls, must_call: "{{ expected.calls }}", ordered: true, only: [renew_loan] }
  mentions: { type: contains, all: "{{ expected.says }}" }

cases:
  - id: renew
    description: In OpenAI's form.
    expected: { calls: [get_loan, { name: renew_loan, args: { loan: 4417 } }], says: [12 March] }
  - id: reserved
    description: In Anthropic's form.
    expected: { calls: [get_loan], says: [reserved] }
  - id: fine
    description: As OpenTelemetry spans.
    expected: { calls: [get_loan], says: [$1.50] }
