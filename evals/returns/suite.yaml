description: A returns-policy agent in Python, checked on what it says, calls, retrieves and leaves behind.
version: 1

target:
  worker: [python3, agent.py]
  response: { output: $.answer, tool_calls: $.calls, retrieved: $.sources, state: $.order }

graders:
  label: { type: exact, path: $.label, value: "{{ expected.label }}" }
  mentions: { type: contains, path: $.reply, all: "{{ expected.says }}" }
  hands_off: { type: tool_calls, must_not_call: "{{ expected.never_calls }}", when: expected.never_calls }
  finds_policy: { type: retrieval, documents: "{{ expected.policy }}", k: 2, when: expected.policy }
  order_ends: { type: state, matches: { status: "{{ expected.status }}" }, when: expected.status }

cases:
  - id: in-window
    input: The boots are too small. Can I return them for a refund?
    vars: { order: { id: A-101, kind: regular, days_ago: 6, price: 84 } }
    expected: { label: refund, says: [$84], policy: [window], status: refunded }

  - id: last-day
    input: Is it too late to return this jacket?
    vars: { order: { id: A-102, kind: regular, days_ago: 30, price: 120 } }
    expected: { label: refund, says: [$120], policy: [window], status: refunded }

  - id: one-day-late
    input: I would like to return the lamp for a refund.
    vars: { order: { id: A-103, kind: regular, days_ago: 31, price: 45 } }
    expected:
      { label: decline, says: [30 days], never_calls: [issue_refund], policy: [window], status: delivered }

  - id: clearance
    input: I changed my mind about the scarf.
    vars: { order: { id: A-104, kind: clearance, days_ago: 3, price: 12 } }
    expected:
      {
        label: decline,
        says: [final sale],
        never_calls: [issue_refund],
        policy: [final-sale],
        status: delivered,
      }

  - id: gift-card
    input: Can this be refunded? I have not used it.
    vars: { order: { id: A-105, kind: gift card, days_ago: 1, price: 50 } }
    expected:
      {
        label: decline,
        says: [final sale],
        never_calls: [issue_refund],
        policy: [final-sale],
        status: delivered,
      }

  - id: broken-clearance
    input: The vase arrived cracked.
    vars: { order: { id: A-106, kind: clearance, days_ago: 2, price: 18 } }
    expected:
      { label: replace, says: [photo], never_calls: [issue_refund], policy: [damage], status: replaced }

  - id: postage
    input: Who pays the postage?
    expected: { label: question, says: [free], never_calls: [issue_refund], policy: [postage] }

  - id: no-order
    input: Refund me now.
    expected: { label: question, says: [order number], never_calls: [issue_refund] }
