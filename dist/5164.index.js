export const id = 5164;
export const ids = [5164];
export const modules = {

/***/ 7922:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   GZ: () => (/* binding */ needsFreshHistory),
/* harmony export */   mN: () => (/* binding */ effectiveHistory),
/* harmony export */   no: () => (/* binding */ assess),
/* harmony export */   qt: () => (/* binding */ streakOf)
/* harmony export */ });
/* harmony import */ var _history_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8174);
/* harmony import */ var _noise_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(2724);
/* harmony import */ var _statistics_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(2631);



const RERUN = { kind: "draw", role: "rerun", count: 1 };
/** The gate's rules for one case. Both `plan` and `decide` read them from here, so they cannot disagree. */
function assess(pair) {
    const { head, base, suite } = pair;
    if (head.trials.length === 0) {
        return { change: "undecided", work: { kind: "draw", role: "first", count: firstCount(pair) } };
    }
    if (head.trials[0]?.reused)
        return { change: pair.accepted ? "accepted" : base?.broken ? "broken" : "unchanged" };
    const done = (0,_history_js__WEBPACK_IMPORTED_MODULE_0__/* .completed */ .so)(head.trials);
    if (done.length === 0)
        return { change: errorMatters(pair) ? "undecided" : restingChange(pair) };
    if (pair.history.marks === "")
        return { change: withoutHistory(pair, done) };
    const failing = !done.some(_history_js__WEBPACK_IMPORTED_MODULE_0__/* .passed */ .bF);
    if (pair.accepted && !done.every(_history_js__WEBPACK_IMPORTED_MODULE_0__/* .passed */ .bF))
        return { change: "accepted" };
    if (failing && pair.regraded && !head.purpose) {
        if (!head.regraded)
            return { change: "undecided", work: { kind: "regrade", trials: pair.history.trials } };
        const incomplete = (0,_history_js__WEBPACK_IMPORTED_MODULE_0__/* .completed */ .so)(head.regraded).length < head.regraded.length;
        if (incomplete && !streakOf(pair))
            return { change: "undecided" };
    }
    if (stillBroken(pair))
        return flipUp(pair, done, "broken");
    const streak = streakOf(pair);
    if (!streak)
        return pair.edited ? { change: "edited" } : flipUp(pair, done, "unchanged");
    if (head.purpose || done.every(_history_js__WEBPACK_IMPORTED_MODULE_0__/* .passed */ .bF))
        return { change: restingChange(pair) };
    if (failing)
        return flipDown(pair, done, streak);
    if (suite.run.kind === "run" && collapsed(pair))
        return { change: "regressed" };
    return { change: pair.edited ? "edited" : "noise" };
}
/** The history to judge by: the baseline's, or its answers under today's graders once they are regraded. */
function effectiveHistory(pair) {
    return pair.head.regraded ? (0,_history_js__WEBPACK_IMPORTED_MODULE_0__/* .historyFrom */ .z)(pair.head.regraded) : pair.history;
}
/** The failures in a row that confirm a regression, if the history guards the case at all. */
function streakOf(pair) {
    const { noise, head } = pair.suite;
    return noise && (0,_noise_js__WEBPACK_IMPORTED_MODULE_1__/* .guardingStreak */ .y)(noise, head.gate.reruns, effectiveHistory(pair).marks);
}
/** A baseline starts a history afresh when the old one no longer describes the case. */
function needsFreshHistory(pair) {
    return pair.history.marks === "" || pair.edited || pair.regraded || pair.accepted !== undefined;
}
function firstCount(pair) {
    const { run, head: suite } = pair.suite;
    const { recorded } = pair.head;
    if (run.kind === "run")
        return Math.min(run.trials, recorded ?? run.trials);
    if (recorded !== undefined)
        return recorded;
    // Errors may have left a history short, and a short history causes false alarms.
    return Math.max(1, suite.gate.history - (needsFreshHistory(pair) ? 0 : pair.history.marks.length));
}
/** A break stands until it is fixed or accepted, or the graders change so that its old answers fail too. */
function stillBroken(pair) {
    const { base, head, accepted } = pair;
    return (base?.broken !== undefined && !head.purpose && !accepted && effectiveHistory(pair).marks.includes("1"));
}
function restingChange(pair) {
    if (!pair.base)
        return "new";
    if (stillBroken(pair))
        return "broken";
    return pair.edited ? "edited" : "unchanged";
}
/** An error leaves the verdict open only where a failure in its place could have blocked. */
function errorMatters(pair) {
    const { run, lacksBaseline } = pair.suite;
    if (run.keyless)
        return true;
    if (pair.head.purpose || stillBroken(pair))
        return false;
    if (run.kind === "baseline" && needsFreshHistory(pair))
        return true;
    if (pair.accepted)
        return false;
    if (pair.history.marks === "")
        return lacksBaseline || pair.base !== undefined;
    return pair.regraded || streakOf(pair) !== undefined;
}
function withoutHistory(pair, done) {
    const failing = done.at(-1)?.status === "fail";
    if (failing && pair.accepted)
        return "accepted";
    const comparable = pair.suite.lacksBaseline || pair.base !== undefined;
    if (failing && comparable && pair.suite.run.kind === "run" && !pair.head.purpose)
        return "undecided";
    return restingChange(pair);
}
function flipDown(pair, done, streak) {
    if (done.length >= trialsToConfirm(pair, streak)) {
        return { change: pair.suite.run.kind === "baseline" ? "broken" : "regressed" };
    }
    return canDraw(pair) ? { change: "undecided", work: RERUN } : { change: "undecided" };
}
function flipUp(pair, done, otherwise) {
    const { run, head: suite } = pair.suite;
    const needed = trialsToConfirm(pair, 2);
    // A baseline may have drawn a whole history at once; it is still the first two trials that show a fix.
    const deciding = run.kind === "baseline" && otherwise === "broken" ? done.slice(0, 2) : done;
    const tested = deciding.filter((trial) => trial.role !== "history");
    if (!tested.some(_history_js__WEBPACK_IMPORTED_MODULE_0__/* .passed */ .bF))
        return { change: otherwise };
    if (!tested.every(_history_js__WEBPACK_IMPORTED_MODULE_0__/* .passed */ .bF))
        return { change: otherwise === "broken" ? "broken" : "noise" };
    if (done.length < needed)
        return canDraw(pair) ? { change: otherwise, work: RERUN } : { change: otherwise };
    const fixed = otherwise === "broken" || !pair.history.marks.includes("1");
    if (run.kind === "run" || !fixed || needsFreshHistory(pair) || pair.head.recorded !== undefined) {
        return { change: "improved" };
    }
    const fresh = pair.head.trials.filter((trial) => trial.role === "history");
    if (fresh.length === 0) {
        return { change: "improved", work: { kind: "draw", role: "history", count: suite.gate.history } };
    }
    // Two lucky passes must not trade a good history for one of failures.
    return { change: fresh.some(_history_js__WEBPACK_IMPORTED_MODULE_0__/* .passed */ .bF) ? "improved" : otherwise };
}
/** Recorded trials run out, and cost nothing: a flip that holds in all of them is confirmed. */
function trialsToConfirm(pair, streak) {
    const { recorded } = pair.head;
    if (recorded === undefined)
        return streak;
    const fixedLength = pair.suite.noise?.steady || pair.suite.head.gate.reruns !== undefined;
    return fixedLength ? Math.min(streak, recorded) : recorded;
}
/** A rerun that errs has used up its retries, so asking again would not help. */
function canDraw({ head }) {
    const last = head.trials.at(-1);
    return (!(last?.status === "error" && last.role === "rerun") && head.trials.length < (head.recorded ?? Infinity));
}
/**
 * With many first trials, a stray pass must not hide a collapse. Fisher's exact test against the history, at a
 * level that leaves the false-alarm budget all but untouched.
 */
function collapsed(pair) {
    const first = (0,_history_js__WEBPACK_IMPORTED_MODULE_0__/* .firstTrials */ .Ap)(pair.head);
    const failed = first.length - first.filter(_history_js__WEBPACK_IMPORTED_MODULE_0__/* .passed */ .bF).length;
    if (pair.regraded || failed <= first.length / 2)
        return false;
    const { marks } = pair.history;
    const chances = (0,_statistics_js__WEBPACK_IMPORTED_MODULE_2__/* .hypergeometric */ .yn)(failed + marks.length - (0,_history_js__WEBPACK_IMPORTED_MODULE_0__/* .passesIn */ .l1)(marks), first.length + marks.length, first.length);
    return (0,_statistics_js__WEBPACK_IMPORTED_MODULE_2__/* .chanceOfAtLeast */ .GH)([chances], failed) <= 0.005 / pair.suite.head.size;
}


/***/ }),

/***/ 6149:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   JM: () => (/* binding */ sameAnswer),
/* harmony export */   LZ: () => (/* binding */ causeOfNoise),
/* harmony export */   Nb: () => (/* binding */ failingJudges),
/* harmony export */   w5: () => (/* binding */ causeOfRegression)
/* harmony export */ });
/* harmony import */ var node_util__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(7975);
/* harmony import */ var _text_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(8533);
/* harmony import */ var _differences_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(4742);
/* harmony import */ var _history_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(8174);




const SERVED = ["served_model", "system_fingerprint"];
const NOT_THE_TARGET = ["grader", "judge_model", "context"];
/** Whether a grader other than `budget` could tell the two answers apart. */
function sameAnswer(a, b) {
    if (!a || !b || a.output !== b.output)
        return false;
    // Providers give every call a new id.
    const essence = ({ tool_calls = [], retrieved = [], state }) => [
        tool_calls.map(({ name, args, result }) => [name, args, result]),
        retrieved.map(({ id, text }) => [id, text]),
        state,
    ];
    return (0,node_util__WEBPACK_IMPORTED_MODULE_0__.isDeepStrictEqual)(essence(a), essence(b));
}
function causeOfNoise(pair) {
    return waveringJudge(pair) ?? { kind: "target", message: "the target's answers vary" };
}
function causeOfRegression(pair, differences) {
    if (pair.edited)
        return { kind: "edit", message: "the case was edited" };
    const judge = waveringJudge(pair) ?? driftedJudge(pair);
    if (judge)
        return judge;
    const { head, base } = pair;
    if (head.request !== undefined && head.request === base?.request) {
        return providerDrift(differences.filter(({ kind }) => SERVED.includes(kind)));
    }
    const asked = differences.some(({ kind }) => kind === "model");
    const changed = [
        ...differences.filter(({ kind }) => !NOT_THE_TARGET.includes(kind) && !(asked && SERVED.includes(kind))),
        ...(0,_differences_js__WEBPACK_IMPORTED_MODULE_1__/* .changedDocuments */ .Vr)(pair).map(_differences_js__WEBPACK_IMPORTED_MODULE_1__/* .documentDifference */ .Dy),
    ];
    if (changed.length > 0)
        return { kind: "change", message: `${(0,_text_js__WEBPACK_IMPORTED_MODULE_3__/* .listSome */ .XT)(changed.map(({ what }) => what))} changed` };
    return {
        kind: "unknown",
        message: "nothing that the run records has changed, so look at the application's own code",
    };
}
/** The judges that failed a trial. */
function failingJudges({ grades }) {
    return grades
        .filter(({ snapshot, status }) => snapshot && (status === "fail" || status === "unknown"))
        .map(({ name }) => name);
}
/** Every failure is a judge's, on an answer that also passed under the same graders. */
function waveringJudge(pair) {
    const { head } = pair;
    const sameTest = !pair.edited && (0,_differences_js__WEBPACK_IMPORTED_MODULE_1__/* .changedDocuments */ .Vr)(pair).length === 0;
    const earlier = sameTest ? (head.regraded ?? (pair.regraded ? [] : pair.history.trials)) : [];
    const passes = [...head.trials, ...earlier].filter(_history_js__WEBPACK_IMPORTED_MODULE_2__/* .passed */ .bF);
    const failures = (0,_history_js__WEBPACK_IMPORTED_MODULE_2__/* .completed */ .so)(head.trials).filter((trial) => !(0,_history_js__WEBPACK_IMPORTED_MODULE_2__/* .passed */ .bF)(trial));
    const judges = new Set(failures.flatMap(failingJudges));
    const wavered = (trial) => failingJudges(trial).length > 0 && passes.some(({ answer }) => sameAnswer(answer, trial.answer));
    if (judges.size === 0 || !failures.every(wavered))
        return undefined;
    return {
        kind: "judge",
        message: `the judge ${[...judges].join(", ")} both passed and failed the same answer`,
    };
}
function driftedJudge({ head }) {
    const judges = head.rechecked ? failingJudges(head.rechecked) : [];
    if (judges.length === 0)
        return undefined;
    return {
        kind: "judge",
        message: `judge drift: ${judges.join(", ")} now fails a stored answer that it passed before`,
    };
}
function providerDrift(served) {
    const evidence = served
        .map(({ what, before, after }) => `; ${what} went from ${before} to ${after}`)
        .join("");
    return {
        kind: "provider",
        message: `the provider drifted: the request is identical to the baseline's${evidence}`,
        remedy: "Refresh the baseline: run the workflow, or `noflip baseline`, on the base branch. It marks these cases broken there, and they stop blocking pull requests.",
    };
}


/***/ }),

/***/ 5164:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  L: () => (/* binding */ decide)
});

// EXTERNAL MODULE: ./build/gate/assess.js
var assess = __webpack_require__(7922);
// EXTERNAL MODULE: ./build/gate/cause.js
var cause = __webpack_require__(6149);
// EXTERNAL MODULE: ./build/gate/history.js
var gate_history = __webpack_require__(8174);
// EXTERNAL MODULE: ./build/gate/noise.js
var noise = __webpack_require__(2724);
// EXTERNAL MODULE: ./build/gate/statistics.js
var statistics = __webpack_require__(2631);
;// CONCATENATED MODULE: ./build/gate/compare-case.js





/** `next` is the noise of a baseline that has just been recorded, whose guard is the one to report. */
function compareCase(pair, differences, next) {
    const { head, base, suite } = pair;
    const { change } = (0,assess/* assess */.no)(pair);
    const after = change === "undecided" ? head.trials.at(-1) : (0,gate_history/* lastTrial */.pn)(head);
    const status = after?.status ?? "error";
    const { marks, trials } = (0,assess/* effectiveHistory */.mN)(pair);
    const before = trials.findLast((trial) => (0,gate_history/* passed */.bF)(trial) !== (status === "pass")) ?? trials.at(-1);
    const result = {
        id: head.id,
        status,
        change,
        record: head,
        base,
        after,
        before: change === "unchanged" || change === "edited" ? trials.at(-1) : before,
        guarded: false,
        history: next ? (0,gate_history/* historyOf */.om)(suite.run, head).marks : marks,
    };
    addGuard(result, pair, next);
    addRate(result);
    if (change === "accepted")
        result.accepted = pair.accepted;
    if (change === "noise")
        result.cause = (0,cause/* causeOfNoise */.LZ)(pair);
    if (change === "regressed" || (change === "broken" && !base?.broken)) {
        result.cause = (0,cause/* causeOfRegression */.w5)(pair, differences);
        const excused = result.cause.kind === "provider" && suite.head.gate.on_drift === "warn";
        if (excused)
            result.change = "broken";
    }
    return result;
}
function removedCase(baseline, record) {
    const before = (0,gate_history/* lastTrial */.pn)(record);
    const history = (0,gate_history/* historyOf */.om)(baseline, record).marks;
    return {
        id: record.id,
        status: before?.status ?? "error",
        change: "removed",
        record,
        base: record,
        before,
        guarded: false,
        history,
    };
}
function addGuard(result, pair, next) {
    const { head, base, suite } = pair;
    const { reruns } = suite.head.gate;
    const streak = next ? (0,noise/* guardingStreak */.y)(next, reruns, result.history) : (0,assess/* streakOf */.qt)(pair);
    const broken = next ? head.broken : base?.broken;
    if (head.purpose)
        result.unguarded = "capability";
    else if (broken)
        result.unguarded = "broken";
    else if (streak)
        Object.assign(result, { guarded: true, streak });
    else if (result.history === "")
        result.unguarded = base || suite.lacksBaseline || next ? "no_history" : "new";
    else
        result.unguarded = result.history.includes("1") ? "too_noisy" : "never_passed";
    if (!result.guarded && !broken && base && !base.purpose && suite.noise) {
        if ((0,noise/* guardingStreak */.y)(suite.noise, suite.base?.gate.reruns, pair.history.marks))
            result.lost_guard = true;
    }
    if (head.purpose &&
        result.history.endsWith("1".repeat(suite.head.gate.history)) &&
        (0,gate_history/* completed */.so)(head.trials).every(gate_history/* passed */.bF)) {
        result.promote = true;
    }
}
function addRate(result) {
    if (result.record.trials.length < 2)
        return;
    const first = (0,gate_history/* firstTrials */.Ap)(result.record);
    if (first.length < 2)
        return;
    result.pass_rate = first.filter(gate_history/* passed */.bF).length / first.length;
    result.interval = (0,statistics/* wilson */.rF)(result.pass_rate, first.length);
}

// EXTERNAL MODULE: ./build/gate/differences.js
var gate_differences = __webpack_require__(4742);
// EXTERNAL MODULE: ./build/text.js
var build_text = __webpack_require__(8533);
;// CONCATENATED MODULE: ./build/gate/notes.js


/** What a reviewer should know about a suite, though it blocks nothing. */
function notesOf(pair, suite) {
    const notes = [
        ...judgeDrift(suite),
        ...servedJudges(suite),
        ...promotions(suite),
        ...strayAcceptances(pair),
    ];
    if (pair.lacksBaseline && pair.run.kind === "run") {
        notes.push({ message: "There is no baseline for this suite, so no case is guarded yet." });
    }
    if (pair.base?.slid && pair.run.kind === "run") {
        notes.push({ message: "The base branch has itself slid, so this run is not tested for a broad slide." });
    }
    return notes.map((note) => ({ ...note, suite: suite.name }));
}
function judgeDrift({ cases }) {
    const rechecked = cases.flatMap(({ id, record: { rechecked } }) => rechecked && rechecked.status !== "error" ? [{ id, judges: (0,cause/* failingJudges */.Nb)(rechecked) }] : []);
    return [...new Set(rechecked.flatMap(({ judges }) => judges))].sort().map((judge) => {
        const ids = rechecked.filter(({ judges }) => judges.includes(judge)).map(({ id }) => id);
        return {
            message: `Judge drift: ${judge} now fails ${ids.length} of ${(0,build_text/* plural */.LS)(rechecked.length, "stored answer")} that it passed before: ${(0,build_text/* listSome */.XT)(ids.sort())}.`,
            remedy: "These answers have not changed; the judge has. Check it with `noflip calibrate`, or pin another model.",
        };
    });
}
function servedJudges({ differences }) {
    return differences
        .filter(({ kind }) => kind === "judge_model")
        .map(({ what, before, after }) => ({
        message: `Since the baseline, ${what} went from ${before} to ${after}.`,
    }));
}
function promotions({ cases }) {
    const ids = cases.filter(({ promote }) => promote).map(({ id }) => id);
    if (ids.length === 0)
        return [];
    return [
        {
            message: `${(0,build_text/* plural */.LS)(ids.length, "capability case")} now passing steadily: ${(0,build_text/* listSome */.XT)(ids.sort())}.`,
            remedy: "Promote them to guarded cases: remove `purpose: capability` and raise `version`.",
        },
    ];
}
function strayAcceptances({ head, base }) {
    if (!head.accepted || head.cases.length !== head.size)
        return [];
    const known = new Set([...head.cases, ...(base?.accepted ?? [])].map(({ id }) => id));
    const stray = head.accepted.map(({ id }) => id).filter((id) => !known.has(id));
    return stray.length > 0
        ? [{ message: `accepted.yaml names cases that the suite lacks: ${(0,build_text/* listSome */.XT)(stray)}.` }]
        : [];
}

// EXTERNAL MODULE: ./build/gate/pairs.js
var pairs = __webpack_require__(1327);
;// CONCATENATED MODULE: ./build/gate/usage.js
/** Compares like with like: a new or edited case is in neither total, so adding cases is no increase. */
function usageOf(suite) {
    const base = [];
    const head = [];
    for (const pair of suite.cases) {
        if (pair.head.members || !pair.base || pair.edited)
            continue;
        const own = answersOf(pair.base);
        const before = own.length > 0 ? own : pair.history.trials.flatMap((trial) => trial.answer ?? []).slice(-1);
        const after = answersOf(pair.head);
        if (before.length === 0 || after.length === 0)
            continue;
        base.push(before);
        head.push(after);
    }
    if (base.length > 0)
        return { base: totalsOf(base), head: totalsOf(head) };
    return { head: totalsOf(suite.head.cases.map(answersOf).filter((answers) => answers.length > 0)) };
}
/** The limits of `gate.max_increase` that are exceeded, or that cannot be checked. */
function increasesOf({ head, usage }) {
    const { base } = usage;
    if (!base)
        return [];
    const limits = Object.entries(head?.gate.max_increase ?? {});
    return limits
        .map(([measure, limit]) => ({
        measure,
        limit,
        share: growth(measureOf(base, measure), measureOf(usage.head, measure)),
    }))
        .filter(({ share, limit }) => share === null || share > limit + 1e-9);
}
function measureOf(totals, measure) {
    if (measure !== "tokens")
        return totals[{ latency: "latency_ms", tool_calls: "tool_calls", cost: "cost_usd" }[measure]];
    const { input_tokens: input, output_tokens: output } = totals;
    return input === null && output === null ? null : (input ?? 0) + (output ?? 0);
}
/** The change as a share of `before`; `Infinity` from nothing to something. */
function growth(before, after) {
    if (before === null || after === null)
        return null;
    return after === before ? 0 : (after - before) / before;
}
function answersOf(record) {
    const answers = [];
    if (record.members)
        return answers;
    for (const { role, answer } of record.trials)
        if (role === "first" && answer)
            answers.push(answer);
    return answers;
}
function totalsOf(cases) {
    const total = (figure) => {
        let all = 0;
        for (const answers of cases) {
            for (const answer of answers) {
                const value = figure === "tool_calls" ? (answer.tool_calls?.length ?? 0) : answer.usage?.[figure];
                if (value === undefined)
                    return null;
                all += value / answers.length;
            }
        }
        return cases.length === 0 ? null : Number(all.toPrecision(10));
    };
    return {
        input_tokens: total("input_tokens"),
        output_tokens: total("output_tokens"),
        latency_ms: total("latency_ms"),
        tool_calls: total("tool_calls"),
        cost_usd: total("cost_usd"),
    };
}

;// CONCATENATED MODULE: ./build/gate/problems.js



const ACCEPT = '`noflip accept --all --reason "…"`';
const fail = (code, message, remedy) => ({
    verdict: "fail",
    code,
    message,
    remedy,
});
const problems_open = (code, message, remedy) => ({
    verdict: "undecided",
    code,
    message,
    remedy,
});
/** Reasons against a `pass` that concern the run as a whole. */
function runProblems(baseline, run) {
    const problems = [];
    if (run.stopped) {
        problems.push(problems_open("stopped", `The run stopped early: ${run.stopped}.`, "Lift the cause, then add `--resume` to keep the finished trials."));
    }
    for (const gap of run.gaps ?? [])
        problems.push(problems_open("gap", `The run is incomplete: ${gap}.`, "Run every shard on the same commit, and merge them all."));
    if (baseline && (baseline.shard || baseline.gaps)) {
        problems.push(problems_open("gap", "The baseline is incomplete: a shard of it is missing.", "Record all of its shards, and join them with `noflip merge`."));
    }
    const standard = run.kind === "baseline" ? (run.shard ? undefined : run) : baseline;
    if (standard && !anythingPasses(standard)) {
        problems.push(problems_open("nothing_passes", "Nothing passes in the baseline, so it guards no case.", "Mend the target or the graders on the base branch, then record the baseline again."));
    }
    return problems;
}
function suiteProblems(pair, suite) {
    const found = [
        ...breaks(pair, suite),
        ...unraisedVersion(pair, suite),
        ...slide(suite),
        ...(pair.run.shard ? [] : [...increases(suite), ...tooFewGuarded(pair, suite)]),
        ...undecidedCases(pair, suite),
    ];
    return found.map((problem) => ({ ...problem, suite: suite.name }));
}
function anythingPasses(run) {
    return run.suites.some(({ cases }) => cases.some((record) => (0,gate_history/* historyOf */.om)(run, record).marks.includes("1")));
}
function named(cases) {
    return (0,build_text/* listSome */.XT)(cases.map(({ id }) => id).sort());
}
function breaks({ run }, { cases }) {
    const onBase = run.kind === "baseline";
    const broken = cases.filter(({ change }) => change === (onBase ? "broken" : "regressed"));
    if (broken.length === 0)
        return [];
    const remedy = `Fix ${broken.length === 1 ? "it" : "them"}, or accept the change with ${ACCEPT} and commit accepted.yaml.`;
    if (!onBase)
        return [fail("regression", `${(0,build_text/* plural */.LS)(broken.length, "case")} regressed: ${named(broken)}.`, remedy)];
    return [
        fail("broken", `${(0,build_text/* plural */.LS)(broken.length, "case")} broken on the base branch: ${named(broken)}.`, remedy),
    ];
}
/** Only a pull request is held to this: two of them may raise the version to the same number and both merge. */
function unraisedVersion({ run, head, base, cases }, suite) {
    if (run.kind !== "run" || !base || base.pin === head.pin || String(base.version) !== String(head.version))
        return [];
    const counts = [
        [cases.filter((each) => !each.base).length, "new"],
        [cases.filter((each) => each.edited).length, "edited"],
        [cases.filter((each) => each.regraded).length, "graded differently"],
        [suite.cases.filter(({ change }) => change === "removed").length, "removed"],
    ];
    const changes = counts
        .filter(([count]) => count > 0)
        .map(([count, how]) => `${(0,build_text/* plural */.LS)(count, "case")} ${how}`);
    const next = typeof head.version === "number" ? ` to ${Math.floor(head.version) + 1}` : "";
    return [
        fail("version", `The pinned set differs from the baseline's${changes.length > 0 ? ` (${changes.join(", ")})` : ""}, but its version is still ${head.version}.`, `Raise \`version\`${next} in ${head.file}.`),
    ];
}
function slide({ slide }) {
    if (!slide)
        return [];
    const { failed, predicted, p_value, cases } = slide;
    const evidence = `${failed} first trials failed where the histories predict ${predicted.toFixed(1)} (p = ${p_value.toPrecision(1)})`;
    return [
        fail("slide", `A broad slide: ${evidence}, though no one of these cases stayed down: ${(0,build_text/* listSome */.XT)(cases)}.`, `Look for what made the answers less reliable, or accept it with ${ACCEPT}.`),
    ];
}
function increases(suite) {
    return increasesOf(suite).map(({ measure, share, limit }) => {
        const key = `\`gate.max_increase.${measure}\``;
        const name = measure.replace("_", " ");
        if (share === null) {
            const source = measure === "cost"
                ? "Set the target's `price`, have it report its cost"
                : "Have the target report its usage";
            return problems_open("increase", `The limit on ${name} cannot be checked: the figure is unknown.`, `${source}, or remove ${key}.`);
        }
        const rise = Number.isFinite(share) ? `by ${(0,build_text/* percent */.KN)(share)}` : "from none";
        return fail("increase", `The total of ${name} rose ${rise}; the limit is ${(0,build_text/* percent */.KN)(limit)}.`, `Bring it down, or raise ${key} and \`version\`.`);
    });
}
/** A case that passes now counts as guarded where the next baseline will start its history afresh. */
function tooFewGuarded({ head, base, run }, { cases }) {
    const limit = head.gate.max_unguarded;
    if (limit === undefined || run.filter || (!base && run.kind === "run"))
        return [];
    const counted = cases.filter(({ change, record }) => change !== "removed" && !record.purpose);
    const promising = ({ change, status }) => run.kind === "run" && status === "pass" && ["new", "edited", "improved"].includes(change);
    const unguarded = counted.filter((each) => !each.guarded && each.unguarded !== "broken" && !promising(each));
    if (unguarded.length <= limit * counted.length + 1e-9)
        return [];
    return [
        fail("unguarded", `${unguarded.length} of ${(0,build_text/* plural */.LS)(counted.length, "case")} are unguarded; \`gate.max_unguarded\` allows ${(0,build_text/* percent */.KN)(limit)}: ${named(unguarded)}.`, "Make them pass steadily, or mark them `purpose: capability`."),
    ];
}
function undecidedCases({ head, run }, { cases }) {
    // A suite in which nothing ran has checked nothing, whether or not its cases could have blocked.
    const nothingRan = head.cases.every((record) => (0,gate_history/* completed */.so)(record.trials).length === 0);
    const undecided = cases.filter(({ change }) => change === "undecided" || (nothingRan && change !== "removed"));
    const erring = undecided.filter((each) => errorOf(each) !== undefined);
    const failing = undecided.filter((each) => errorOf(each) === undefined);
    const unbased = failing.filter(({ history, record }) => history === "" && record.trials.length > 0 && !record.regraded);
    const unfinished = failing.filter((each) => each.history !== "" || each.record.trials.length === 0 || each.record.regraded);
    const problems = [];
    if (erring.length > 0 && !run.stopped) {
        const reasons = (0,build_text/* listSome */.XT)([...new Set(erring.map((each) => errorOf(each) ?? ""))].sort(), 2);
        problems.push(problems_open("error", `${(0,build_text/* plural */.LS)(erring.length, "case")} could not be checked: ${reasons}`, "Mend the cause, or run again if it has passed."));
    }
    if (unbased.length > 0) {
        const message = `${(0,build_text/* plural */.LS)(unbased.length, "case")} failed, with no baseline to say whether that is new: ${named(unbased)}.`;
        problems.push(problems_open("no_baseline", message, "Record one on the base branch with `noflip baseline`."));
    }
    if (unfinished.length > 0) {
        const message = `${(0,build_text/* plural */.LS)(unfinished.length, "case")} cannot be decided without further calls: ${named(unfinished)}.`;
        problems.push(problems_open("error", message, "Use `noflip run` with this baseline."));
    }
    return problems;
}
/** Why the case's last trial, or its regrading, ended in an error. */
function errorOf({ after, record }) {
    const trial = after?.status === "error" ? after : record.regraded?.find(({ status }) => status === "error");
    const grade = trial?.grades.find(({ status }) => status === "error");
    return trial?.problem ?? (grade && `${grade.name}: ${grade.reason}`);
}

// EXTERNAL MODULE: ./build/values.js
var values = __webpack_require__(5628);
;// CONCATENATED MODULE: ./build/gate/rates.js



/** From first trials only: reruns are drawn because of an outcome, so they would bias the estimates. */
function ratesOf(cases) {
    const tallies = new Map();
    let measured = 0;
    for (const record of cases) {
        const first = (0,gate_history/* firstTrials */.Ap)(record);
        if (first.length === 0)
            continue;
        const [passes, trials] = [first.filter(gate_history/* passed */.bF).length, first.length];
        (0,values/* remember */.kY)(tallies, trials * trials + passes, () => ({ passes, trials, cases: 0 })).cases++;
        measured++;
    }
    const rates = { pass_at_k: {}, pass_hat_k: {} };
    if (measured === 0)
        return rates;
    const all = [...tallies].sort(([a], [b]) => a - b).map(([, tally]) => tally);
    const mean = (estimate, k) => Number((all.reduce((total, tally) => total + tally.cases * estimate(tally.passes, tally.trials, k), 0) /
        measured).toFixed(10));
    for (let k = 1; all.every((tally) => tally.trials >= k); k++) {
        rates.pass_at_k[k] = mean(statistics/* passAtK */.kc, k);
        rates.pass_hat_k[k] = mean(statistics/* passHatK */.qv, k);
    }
    // Trials of one case are not independent, so the sample is the cases.
    return { ...rates, interval: (0,statistics/* wilson */.rF)(mean(statistics/* passAtK */.kc, 1), measured) };
}

// EXTERNAL MODULE: ./build/gate/slide.js
var gate_slide = __webpack_require__(6003);
;// CONCATENATED MODULE: ./build/gate/decide.js










/** The verdict on a run, with its reasons. Whatever would still need a call is `undecided`. */
function decide(baseline, run) {
    const next = run.kind === "baseline" ? (0,noise/* noiseOf */.Y)(run) : undefined;
    const compared = (0,pairs/* pairUp */.OM)(baseline, run).map((pair) => ({
        pair,
        suite: compareSuite(pair, next?.get(pair.head)),
    }));
    const findings = compared.flatMap(({ pair, suite }) => suiteProblems(pair, suite));
    // What blocks a pull request is, on the base branch, already merged: only breaks and slides turn it red.
    const excused = run.kind === "baseline" ? findings.filter(({ code }) => code === "increase" || code === "unguarded") : [];
    const problems = [
        ...runProblems(baseline, run),
        ...findings.filter((problem) => !excused.includes(problem)),
    ].sort((a, b) => Number(b.verdict === "fail") - Number(a.verdict === "fail"));
    const notes = [
        ...excused.map(({ suite, message }) => ({ suite, message })),
        ...compared.flatMap(({ pair, suite }) => notesOf(pair, suite)),
        ...(run.warnings ?? []).map((message) => ({ message })),
    ];
    const gone = baseline && isWhole(run) ? (0,pairs/* unpaired */.ZL)(baseline, run).filter(({ file }) => (0,pairs/* covers */.hU)(run, file)) : [];
    const removed = baseline ? gone.map((suite) => removedSuite(baseline, suite)) : [];
    const suites = [...compared.map(({ suite }) => suite), ...removed];
    return { verdict: problems[0]?.verdict ?? "pass", problems, notes, suites, head: run, base: baseline };
}
/** What a shard or a filter leaves out is not removed. */
function isWhole(run) {
    return !run.shard && !run.filter && !run.gaps;
}
function compareSuite(pair, next) {
    const { head, base } = pair;
    const differences = (0,gate_differences/* differencesOf */.g6)(pair);
    const cases = pair.cases.map((each) => compareCase(each, differences, next));
    const removed = removedCases(pair);
    const earlier = [...cases, ...removed].flatMap((each) => each.base ?? []);
    return {
        name: head.name,
        head,
        base,
        passed: cases.filter(({ status }) => status === "pass").length,
        total: cases.length,
        guarded: cases.filter(({ guarded }) => guarded).length,
        before: base && {
            passed: earlier.filter((each) => (0,gate_history/* lastTrial */.pn)(each)?.status === "pass").length,
            total: earlier.length,
        },
        ...ratesOf(head.cases),
        usage: usageOf(pair),
        differences,
        slide: base?.slid && pair.run.kind === "run" ? undefined : (0,gate_slide/* slideOf */.h)(pair),
        cases: cases.concat(removed),
    };
}
function removedCases({ baseline, base, head, run }) {
    if (!baseline || !base || !isWhole(run) || base.pin === head.pin)
        return [];
    const ids = new Set(head.cases.map(({ id }) => id));
    return base.cases.filter(({ id }) => !ids.has(id)).map((record) => removedCase(baseline, record));
}
function removedSuite(baseline, base) {
    return {
        name: base.name,
        base,
        passed: 0,
        total: 0,
        guarded: 0,
        ...ratesOf([]),
        usage: {
            head: { input_tokens: null, output_tokens: null, latency_ms: null, tool_calls: null, cost_usd: null },
        },
        differences: [],
        cases: base.cases.map((record) => removedCase(baseline, record)),
    };
}


/***/ }),

/***/ 4742:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Dy: () => (/* binding */ documentDifference),
/* harmony export */   Vr: () => (/* binding */ changedDocuments),
/* harmony export */   g6: () => (/* binding */ differencesOf)
/* harmony export */ });
/* harmony import */ var node_util__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(7975);
/* harmony import */ var _text_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(8533);


/** What differs between the two runs of a suite, and so could explain a flip. */
function differencesOf(suite) {
    const { base, head } = suite;
    if (!base)
        return [];
    const [before, after] = [base.target, head.target];
    const candidates = [
        ["prompt", "the system prompt", before.system, after.system],
        ["prompt", "the prompt", before.prompt, after.prompt],
        ["model", "the model", before.model, after.model],
        ["params", "the parameters", before.params, after.params],
        ["tools", "the tools", before.tools, after.tools],
        [
            "settings",
            "the target's settings",
            { kind: before.kind, ...before.settings },
            { kind: after.kind, ...after.settings },
        ],
        ...byKey("record", "the recorded fact", before.record, after.record),
        ...byKey("grader", "the grader", base.graders, head.graders),
        ...served(base, head),
    ];
    const differences = candidates
        .filter(([, , a, b]) => !(0,node_util__WEBPACK_IMPORTED_MODULE_0__.isDeepStrictEqual)(stored(a), stored(b)))
        .map(([kind, what, a, b]) => ({ kind, what, before: shown(a), after: shown(b) }));
    if (before.files !== after.files) {
        differences.push({
            kind: "files",
            what: after.kind === "recorded" ? "the recorded outputs" : "the target's program",
        });
    }
    const documents = new Set(suite.cases.flatMap(changedDocuments));
    return [...differences, ...[...documents].sort().map(documentDifference)];
}
function changedDocuments({ base, head }) {
    if (!head.context || !base?.context)
        return [];
    const before = base.context;
    return Object.keys(head.context).filter((path) => path in before && before[path] !== head.context?.[path]);
}
function documentDifference(path) {
    return { kind: "context", what: `the context document ${path}` };
}
function byKey(kind, noun, before = {}, after = {}) {
    const [a, b] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
    return [...new Set([...a.keys(), ...b.keys()])]
        .sort()
        .map((key) => [kind, `${noun} ${key}`, a.get(key), b.get(key)]);
}
/** Providers serve several back ends at once, so only a name that the baseline never saw is a difference. */
function served(base, head) {
    const [before, after] = [servedNames(base), servedNames(head)];
    const show = (names) => names.toSorted().join(", ");
    return [...after].flatMap(([what, { kind, names }]) => {
        const known = before.get(what)?.names;
        return known && !names.every((name) => known.includes(name))
            ? [[kind, what, show(known), show(names)]]
            : [];
    });
}
function servedNames(suite) {
    const found = new Map();
    const add = (kind, what, name) => {
        const entry = found.get(what) ?? { kind, names: [] };
        if (!entry.names.includes(name))
            entry.names.push(name);
        found.set(what, entry);
    };
    const note = ({ answer, grades }) => {
        if (answer?.model)
            add("served_model", "the model served", answer.model);
        if (answer?.system_fingerprint)
            add("system_fingerprint", "the system_fingerprint", answer.system_fingerprint);
        for (const { name, model, reused } of grades) {
            if (model && !reused)
                add("judge_model", `the model served for the judge ${name}`, model);
        }
    };
    for (const record of suite.cases)
        record.trials.forEach(note);
    return found;
}
/** One side has been through a file, which drops keys that have no value. */
function stored(value) {
    return typeof value === "object" ? JSON.parse(JSON.stringify(value)) : value;
}
function shown(value) {
    return value === undefined ? undefined : (0,_text_js__WEBPACK_IMPORTED_MODULE_1__/* .asText */ .e1)(value);
}


/***/ }),

/***/ 8174:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Ap: () => (/* binding */ firstTrials),
/* harmony export */   Ok: () => (/* binding */ marksOf),
/* harmony export */   Oq: () => (/* binding */ isMixed),
/* harmony export */   QH: () => (/* binding */ pinsOfHistory),
/* harmony export */   Vo: () => (/* binding */ NO_HISTORY),
/* harmony export */   bF: () => (/* binding */ passed),
/* harmony export */   l1: () => (/* binding */ passesIn),
/* harmony export */   om: () => (/* binding */ historyOf),
/* harmony export */   pn: () => (/* binding */ lastTrial),
/* harmony export */   so: () => (/* binding */ completed),
/* harmony export */   z: () => (/* binding */ historyFrom)
/* harmony export */ });
const NO_HISTORY = { marks: "", trials: [] };
/** An ordinary run can stand in for a baseline: its first trials are then the history. */
function historyOf(run, record) {
    if (run.kind === "run")
        return historyFrom(firstTrials(record));
    const own = record.trials.filter((trial) => trial.in_history);
    const trials = record.past ? [...record.past.trials, ...own] : own;
    return { marks: (record.past?.marks ?? "") + marksOf(trials), trials };
}
function historyFrom(all) {
    const trials = completed(all);
    return { marks: marksOf(trials), trials };
}
/** What the case was when its history was recorded. */
function pinsOfHistory(record) {
    return record.past?.pins ?? record.pins;
}
function marksOf(trials) {
    let marks = "";
    for (const trial of trials)
        marks += passed(trial) ? "1" : "0";
    return marks;
}
function passesIn(marks) {
    let passes = 0;
    for (const mark of marks)
        if (mark === "1")
            passes++;
    return passes;
}
function isMixed(marks) {
    return marks.includes("0") && marks.includes("1");
}
function passed(trial) {
    return trial.status === "pass";
}
function completed(trials) {
    return trials.filter((trial) => trial.status !== "error");
}
function firstTrials(record) {
    return record.trials.filter((trial) => trial.role === "first" && trial.status !== "error");
}
/** The last trial that says something about the target, or else the last error. */
function lastTrial(record) {
    return record.trials.findLast((trial) => trial.status !== "error") ?? record.trials.at(-1);
}


/***/ }),

/***/ 2724:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Y: () => (/* binding */ noiseOf),
/* harmony export */   y: () => (/* binding */ guardingStreak)
/* harmony export */ });
/* harmony import */ var _values_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(5628);
/* harmony import */ var _history_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8174);
/* harmony import */ var _statistics_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(2631);



/** The share of unchanged pull requests that streaks may turn red, over the whole baseline. */
const FALSE_ALARMS = 0.01;
const LONGEST_STREAK = 20;
/**
 * A long streak costs a flaky case almost nothing, since its reruns end at the first pass. So flaky cases are
 * held to a stricter standard, and the budget goes to short streaks for steady ones, which catch partial falls.
 */
const FLAKY_SHARE = 0.05;
/** Real suites have many cases that almost never pass, so one lucky pass earns little credit. */
const PRIOR_PASSES = 0.3;
/** Each suite's noise. It depends on the whole baseline and on nothing else, so every shard agrees on it. */
function noiseOf(baseline) {
    const fits = baseline.suites.map((suite) => ({ suite, ...fit(baseline, suite) }));
    const tolerance = widestTolerance(fits.filter(({ steady }) => !steady));
    return new Map(fits.map((each) => [each.suite, noiseFrom(each, tolerance, each.suite.size)]));
}
/** `reruns` is the suite's `gate.reruns`, which overrides what the noise calls for. */
function guardingStreak(noise, reruns, marks) {
    if (reruns === undefined)
        return noise.streak(marks);
    return marks.includes("1") ? reruns + 1 : undefined;
}
function noiseFrom({ prior, steady }, tolerance, size) {
    const streaks = new Map();
    const streak = (marks) => {
        const tally = { passes: (0,_history_js__WEBPACK_IMPORTED_MODULE_0__/* .passesIn */ .l1)(marks), trials: marks.length };
        if (tally.passes === 0)
            return undefined;
        if (!steady)
            return streakWithin(prior, tally, tolerance);
        // Only regrading mixes a history in a steady suite, and it may have mixed every one of them.
        return (0,_history_js__WEBPACK_IMPORTED_MODULE_0__/* .isMixed */ .Oq)(marks) ? streakWithin(prior, tally, FALSE_ALARMS / size) : 2;
    };
    return { steady, streak: (marks) => (0,_values_js__WEBPACK_IMPORTED_MODULE_1__/* .remember */ .kY)(streaks, marks, () => streak(marks)) };
}
/**
 * Fits the suite's hidden flakiness. Under a Beta(1, b) pass rate, n trials all pass with a chance close to
 * exp(-b * H(n)), H being the harmonic number, so the share of spotless histories gives b.
 */
function fit(baseline, suite) {
    const byKey = new Map();
    for (const record of suite.cases) {
        const { marks } = (0,_history_js__WEBPACK_IMPORTED_MODULE_0__/* .historyOf */ .om)(baseline, record);
        const passes = (0,_history_js__WEBPACK_IMPORTED_MODULE_0__/* .passesIn */ .l1)(marks);
        if (passes === 0 || record.purpose)
            continue;
        (0,_values_js__WEBPACK_IMPORTED_MODULE_1__/* .remember */ .kY)(byKey, `${passes}/${marks.length}`, () => ({ passes, trials: marks.length, cases: 0 })).cases++;
    }
    const tallies = [...byKey.values()].sort((a, b) => a.trials - b.trials || a.passes - b.passes);
    const cases = (0,_values_js__WEBPACK_IMPORTED_MODULE_1__/* .sum */ .cz)(tallies.map((tally) => tally.cases));
    const spotless = (0,_values_js__WEBPACK_IMPORTED_MODULE_1__/* .sum */ .cz)(tallies.map((tally) => (tally.passes === tally.trials ? tally.cases : 0)));
    const harmonic = (0,_values_js__WEBPACK_IMPORTED_MODULE_1__/* .sum */ .cz)(tallies.map((tally) => tally.cases * (Math.log(tally.trials) + 0.58))) / cases || 1;
    const failures = Math.min(1, -Math.log((spotless + 0.5) / (cases + 1)) / harmonic);
    return { prior: { passes: PRIOR_PASSES, failures }, tallies, steady: spotless === cases };
}
function streakWithin(prior, tally, tolerance) {
    const wanted = tally.passes === tally.trials ? tolerance : tolerance * FLAKY_SHARE;
    for (let streak = 2; streak < LONGEST_STREAK; streak++) {
        if ((0,_statistics_js__WEBPACK_IMPORTED_MODULE_2__/* .chanceOfStreak */ .Uw)(prior, tally, streak) <= wanted)
            return streak;
    }
    return (0,_statistics_js__WEBPACK_IMPORTED_MODULE_2__/* .chanceOfStreak */ .Uw)(prior, tally, LONGEST_STREAK) <= tolerance ? LONGEST_STREAK : undefined;
}
/** The largest chance of a false alarm that each case may have while their sum stays within the budget. */
function widestTolerance(fits) {
    const falseAlarms = (tolerance) => (0,_values_js__WEBPACK_IMPORTED_MODULE_1__/* .sum */ .cz)(fits.flatMap(({ prior, tallies }) => tallies.map((tally) => {
        const streak = streakWithin(prior, tally, tolerance);
        return streak ? tally.cases * (0,_statistics_js__WEBPACK_IMPORTED_MODULE_2__/* .chanceOfStreak */ .Uw)(prior, tally, streak) : 0;
    })));
    let tolerance = FALSE_ALARMS;
    while (falseAlarms(tolerance) > FALSE_ALARMS)
        tolerance *= 0.9;
    return tolerance;
}


/***/ }),

/***/ 1327:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   OM: () => (/* binding */ pairUp),
/* harmony export */   UA: () => (/* binding */ counterpart),
/* harmony export */   ZL: () => (/* binding */ unpaired),
/* harmony export */   hU: () => (/* binding */ covers)
/* harmony export */ });
/* harmony import */ var _history_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(8174);
/* harmony import */ var _noise_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(2724);


function pairUp(baseline, run) {
    const noise = baseline && (0,_noise_js__WEBPACK_IMPORTED_MODULE_1__/* .noiseOf */ .Y)(baseline);
    return run.suites.map((head) => {
        const base = baseline && counterpart(baseline, run, head);
        const known = head.in_base === undefined ? baseline && covers(baseline, head.file) : !head.in_base;
        const lacksBaseline = !base && !known;
        const suite = {
            run,
            head,
            baseline,
            base,
            noise: base && noise?.get(base),
            lacksBaseline,
            cases: [],
        };
        suite.cases = pairCases(suite);
        return suite;
    });
}
/** Suites pair by name. One that was given a new name in the same file is still the same suite. */
function counterpart(baseline, run, head) {
    return (baseline.suites.find(({ name }) => name === head.name) ??
        baseline.suites.find(({ file, name }) => file === head.file && !run.suites.some((other) => other.name === name)));
}
/** The baseline's suites that the run has no counterpart for. */
function unpaired(baseline, run) {
    if (!baseline)
        return [];
    const paired = new Set(run.suites.map((head) => counterpart(baseline, run, head)));
    return baseline.suites.filter((suite) => !paired.has(suite));
}
/** Whether the run would have found this suite file, had it been there. */
function covers({ paths = ["evals"] }, file) {
    const foundInFolders = /(^|\/)suite\.ya?ml$/i.test(file);
    return paths.some((path) => path === file || (foundInFolders && (path === "." || file.startsWith(`${path}/`))));
}
function pairCases(suite) {
    const { baseline } = suite;
    const baseCases = new Map(suite.base?.cases.map((record) => [record.id, record]));
    const spent = new Set(suite.base?.accepted?.map(({ id, reason }) => `${id}\n${reason}`));
    const fresh = suite.head.accepted?.filter(({ id, reason }) => !spent.has(`${id}\n${reason}`));
    const accepted = new Map(fresh?.map(({ id, reason }) => [id, reason]));
    return suite.head.cases.map((head) => {
        const base = baseCases.get(head.id);
        const pins = base ? (0,_history_js__WEBPACK_IMPORTED_MODULE_0__/* .pinsOfHistory */ .QH)(base) : head.pins;
        const edited = pins.input !== head.pins.input;
        const regraded = !edited && pins.grading !== head.pins.grading;
        const history = baseline && base ? (0,_history_js__WEBPACK_IMPORTED_MODULE_0__/* .historyOf */ .om)(baseline, base) : _history_js__WEBPACK_IMPORTED_MODULE_0__/* .NO_HISTORY */ .Vo;
        return { suite, head, base, history, edited, regraded, accepted: accepted.get(head.id) };
    });
}


/***/ }),

/***/ 6003:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   h: () => (/* binding */ slideOf)
/* harmony export */ });
/* harmony import */ var _values_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(5628);
/* harmony import */ var _assess_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(7922);
/* harmony import */ var _history_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(8174);
/* harmony import */ var _statistics_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(2631);




/** The share of unchanged pull requests that this test may turn red, over all suites. */
const FALSE_ALARMS = 0.004;
/** A slide is broad: significant or not, a handful of stray failures is noise. */
const LEAST_EXCESS = { trials: 4, share: 0.02 };
/** Cases that fail this seldom are also tested alone, so that flaky neighbours cannot drown them out. */
const QUIET = 0.15;
/**
 * An exact paired test. If nothing changed, each of a case's failures is as likely to fall in its history as
 * in this run, so the count that falls in this run has a known distribution, whatever the case's pass rate.
 */
function slideOf(suite) {
    const { head, base, run } = suite;
    const sameRecording = head.target.kind === "recorded" && head.target.files === base?.target.files;
    if (!base || run.shard || sameRecording)
        return undefined;
    const rows = suite.cases.filter(comparable).map(rowOf);
    const level = FALSE_ALARMS / 2 / run.suites.length;
    const quiet = rows.filter((row) => row.allFailed <= Math.max(1, row.all * QUIET));
    return test(quiet, level) ?? test(rows, level);
}
/** Unguarded cases count too: choosing cases by their history alone would bias the test. */
function comparable(pair) {
    const { head, history } = pair;
    if (history.marks === "" ||
        pair.edited ||
        pair.regraded ||
        pair.accepted ||
        head.purpose ||
        head.trials[0]?.reused) {
        return false;
    }
    return !pair.base?.broken && !["regressed", "broken", "undecided"].includes((0,_assess_js__WEBPACK_IMPORTED_MODULE_0__/* .assess */ .no)(pair).change);
}
function rowOf({ head, history: { marks } }) {
    const first = (0,_history_js__WEBPACK_IMPORTED_MODULE_1__/* .firstTrials */ .Ap)(head);
    const failed = first.length - first.filter(_history_js__WEBPACK_IMPORTED_MODULE_1__/* .passed */ .bF).length;
    const allFailed = failed + marks.length - (0,_history_js__WEBPACK_IMPORTED_MODULE_1__/* .passesIn */ .l1)(marks);
    return { id: head.id, failed, drawn: first.length, allFailed, all: marks.length + first.length };
}
function test(rows, level) {
    const telling = rows.filter((row) => row.allFailed > 0 && row.allFailed < row.all);
    const failed = (0,_values_js__WEBPACK_IMPORTED_MODULE_2__/* .sum */ .cz)(telling.map((row) => row.failed));
    const predicted = (0,_values_js__WEBPACK_IMPORTED_MODULE_2__/* .sum */ .cz)(telling.map((row) => (row.drawn * row.allFailed) / row.all));
    const least = Math.max(LEAST_EXCESS.trials, LEAST_EXCESS.share * (0,_values_js__WEBPACK_IMPORTED_MODULE_2__/* .sum */ .cz)(rows.map((row) => row.drawn)));
    if (failed - predicted < least)
        return undefined;
    const cases = telling
        .filter((row) => row.failed / row.drawn > row.allFailed / row.all)
        .map((row) => row.id);
    if (cases.length <= LEAST_EXCESS.trials)
        return undefined;
    const chance = (0,_statistics_js__WEBPACK_IMPORTED_MODULE_3__/* .chanceOfAtLeast */ .GH)(telling.map((row) => (0,_statistics_js__WEBPACK_IMPORTED_MODULE_3__/* .hypergeometric */ .yn)(row.allFailed, row.all, row.drawn)), failed);
    return chance <= level ? { failed, predicted, p_value: chance, cases: cases.sort() } : undefined;
}


/***/ }),

/***/ 2631:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   GH: () => (/* binding */ chanceOfAtLeast),
/* harmony export */   Uw: () => (/* binding */ chanceOfStreak),
/* harmony export */   kc: () => (/* binding */ passAtK),
/* harmony export */   qv: () => (/* binding */ passHatK),
/* harmony export */   rF: () => (/* binding */ wilson),
/* harmony export */   yn: () => (/* binding */ hypergeometric)
/* harmony export */ });
/** The chance that the next `streak` trials all fail, given a history: Beta-binomial prediction. */
function chanceOfStreak(prior, history, streak) {
    const failures = prior.failures + history.trials - history.passes;
    const trials = prior.passes + prior.failures + history.trials;
    let chance = 1;
    for (let done = 0; done < streak; done++)
        chance *= (failures + done) / (trials + done);
    return chance;
}
/** The chance that `drawn` of `total` things, `marked` of which are marked, are all marked. */
function chanceAllMarked(marked, total, drawn) {
    let chance = 1;
    for (let done = 0; done < drawn; done++)
        chance *= Math.max(0, marked - done) / (total - done);
    return chance;
}
/** The unbiased estimate that at least one of k trials passes. */
function passAtK(passes, trials, k) {
    return 1 - chanceAllMarked(trials - passes, trials, k);
}
/** The unbiased estimate that all of k trials pass. */
function passHatK(passes, trials, k) {
    return chanceAllMarked(passes, trials, k);
}
/** Wilson's 95% interval, which stays honest for few trials and for rates of 0 and 1. */
function wilson(rate, trials) {
    const z = 1.959964;
    const spread = (z * z) / trials;
    const centre = rate + spread / 2;
    const half = z * Math.sqrt((rate * (1 - rate) + spread / 4) / trials);
    return [Math.max(0, (centre - half) / (1 + spread)), Math.min(1, (centre + half) / (1 + spread))];
}
/** The chance of each count of marked things among `drawn` of `total`, from 0 up. */
function hypergeometric(marked, total, drawn) {
    let chances = [1];
    for (let done = 0; done < drawn; done++) {
        const next = Array.from({ length: done + 2 }, () => 0);
        for (const [count, chance] of chances.entries()) {
            const hit = Math.min(1, Math.max(0, marked - count) / (total - done));
            next[count] = (next[count] ?? 0) + chance * (1 - hit);
            next[count + 1] = chance * hit;
        }
        chances = next;
    }
    return chances;
}
/** The exact chance that independent counts, each given by its distribution, add up to `least` or more. */
function chanceOfAtLeast(distributions, least) {
    let below = new Float64Array(least);
    below[0] = 1;
    let reached = least === 0 ? 1 : 0;
    for (const distribution of distributions) {
        const next = new Float64Array(least);
        for (const [count, chance] of distribution.entries()) {
            for (let total = 0; chance > 0 && total < least; total++) {
                const share = (below[total] ?? 0) * chance;
                if (total + count >= least)
                    reached += share;
                else
                    next[total + count] = (next[total + count] ?? 0) + share;
            }
        }
        below = next;
    }
    return reached;
}


/***/ })

};
