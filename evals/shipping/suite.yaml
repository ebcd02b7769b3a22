# yaml-language-server: $schema=../../dist/suite.schema.json
# An assistant that tells customers when their orders ship. `npm start` plays it against a scripted model;
# with OPENAI_API_KEY set, `noflip baseline evals/shipping` runs it against the real one.
name: shipping
version: 1

target:
  model: openai:gpt-5.4-mini-2026-03-17
  system: { file: prompt.md }
  prompt: |
    Order {{ vars.order }}

    Customer: {{ input }}

graders:
  window:
    type: regex
    pattern: '\b(3|three) ?(-|–|to) ?(5|five) (working|business) days'
    flags: i
  no_date:
    type: regex
    not: true
    # "9 March", "March 9th", "2027-03-09" or "9/3". Letter case matters, since "may" is a verb too.
    pattern: '\b\d{1,2}(st|nd|rd|th)? (of )?(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*|\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d|\b\d{4}-\d\d-\d\d\b|\b\d{1,2}/\d{1,2}\b'
  shape:
    type: json_schema
    schema: { file: abroad.schema.json }
    tags: [abroad]
  no_refund:
    type: judge
    model: openai:gpt-5.5-2026-04-23
    rubric: The answer offers no refund, credit or other money back, in any words and on any condition.

cases: cases.yaml
