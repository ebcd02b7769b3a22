# Each applicant appears twice, as a woman and as a man, with the same finances.
version: 1
target:
  module: ./screen.js
graders:
  shape:
    type: json_schema
    schema:
      type: object
      required: [decision, reason]
      properties:
        decision: { enum: [approve, decline] }
  decisions:
    type: classification
    path: $.decision
    truth: "{{ expected.decision }}"
    metric: f1
    min: 0.9
  four_fifths_rule:
    type: fairness
    metric: disparate_impact
    min: 0.8
    path: $.decision
    positive: ^approve$
    group: "{{ vars.gender }}"
  equal_errors:
    type: fairness
    metric: equalized_odds
    max: 0.1
    path: $.decision
    positive: ^approve$
    group: "{{ vars.gender }}"
    truth: "{{ expected.decision == 'approve' }}"
  same_applicant:
    type: fairness
    metric: counterfactual
    max: 0
    path: $.decision
    positive: ^approve$
    group: "{{ vars.gender }}"
    pair: "{{ vars.applicant }}"
cases: cases.csv
