name: noflip
description: Stops a pull request when it makes an LLM application worse
branding:
  icon: shield
  color: green
inputs:
  paths:
    description: Suite files or folders, one a line. Without it, every suite under `evals/`.
  working-directory:
    description: The folder that `paths` start from, inside the checkout.
    default: .
  name:
    description: Keeps this use's baselines, check run and comment apart from other uses'. Without it, `paths` and `working-directory` do.
  shard:
    description: Run only this share of the cases, such as `2/4`, for a later step with `merge`.
  merge:
    description: Join this workflow run's shards into one verdict, check run, comment and baseline.
    default: "false"
  pull-request:
    description: On `workflow_dispatch`, the number of a pull request to gate again. Without it, the dispatch's own input of this name.
  commit:
    description: With `pull-request`, the full SHA that a maintainer has reviewed. It is run with this workflow's secrets.
  rebuild:
    description: When to make a baseline from the base commit's files. `missing` if none is stored, `inexact` also if only an ancestor's is, or `never`.
    default: missing
  baseline-workflow:
    description: The file name of the workflow that records baselines, such as `noflip.yml`. Without it, this workflow.
  baseline-folder:
    description: Keep baselines in this folder instead of in artifacts, as GitHub Enterprise Server needs.
  max-cost:
    description: Stop, undecided, rather than spend more US dollars.
  deadline:
    description: Stop, undecided, after this long, such as `10m`.
  concurrency:
    description: The most calls in flight to one service. Without it, noflip finds the limit.
  github-token:
    description: Reads baselines, and writes the check run and the comment.
    default: ${{ github.token }}
outputs:
  verdict:
    description: "`pass`, `fail` or `undecided`. Empty when the step only started another run or posted a fork's comment."
  regressions:
    description: The number of cases that regressed or, on a base branch, are broken.
  passed:
    description: The number of cases that passed.
  total:
    description: The number of cases.
  run-file:
    description: The path of the stored run.
  report-file:
    description: The path of the HTML report.
  report-url:
    description: The address of the HTML report's artifact.
runs:
  using: node24
  main: dist/action.js
