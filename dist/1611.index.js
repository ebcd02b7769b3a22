export const id = 1611;
export const ids = [1611];
export const modules = {

/***/ 1092:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  E: () => (/* binding */ conclude),
  _: () => (/* binding */ evaluate)
});

// EXTERNAL MODULE: ./build/errors.js
var errors = __webpack_require__(7421);
// EXTERNAL MODULE: ./build/files/fingerprint.js
var fingerprint = __webpack_require__(9412);
// EXTERNAL MODULE: ./build/files/run-file.js
var run_file = __webpack_require__(5340);
// EXTERNAL MODULE: ./build/gate/decide.js + 5 modules
var decide = __webpack_require__(5164);
// EXTERNAL MODULE: ./build/gate/assess.js
var assess = __webpack_require__(7922);
// EXTERNAL MODULE: ./build/gate/history.js
var gate_history = __webpack_require__(8174);
// EXTERNAL MODULE: ./build/gate/pairs.js
var pairs = __webpack_require__(1327);
;// CONCATENATED MODULE: ./build/gate/plan.js



/** How many of a suite's stored answers a check of its judges grades again. */
const JUDGE_SAMPLE = 20;
/**
 * The work still needed, suite by suite. No case's work depends on another's trials, so a runner can take
 * each case to its end at its own pace, and the order of finishing cannot change the verdict.
 */
function plan(baseline, run) {
    return (0,pairs/* pairUp */.OM)(baseline, run).map((suite) => {
        const sample = run.check_judges ? judgeSample(suite) : undefined;
        return suite.cases.map((pair) => ({ pair, next: () => nextWork(pair, sample) }));
    });
}
function nextWork(pair, sample) {
    const { change, work } = (0,assess/* assess */.no)(pair);
    if (work || !sample || pair.head.rechecked)
        return work;
    const trial = sample.has(pair) || change === "broken" ? judgedPass(pair) : undefined;
    return trial && { kind: "recheck", trial };
}
/** An answer that today's judges passed before. Against the baseline, a pairwise judge has nothing to repeat. */
function judgedPass(pair) {
    if (pair.edited || pair.regraded)
        return undefined;
    return pair.history.trials.findLast((trial) => (0,gate_history/* passed */.bF)(trial) && trial.grades.some((grade) => grade.snapshot));
}
/** The window moves with the day, so that scheduled runs reach every case in time. */
function judgeSample(suite) {
    const judged = suite.cases.filter(judgedPass).sort((a, b) => (a.head.id < b.head.id ? -1 : 1));
    const day = Math.floor(Date.parse(suite.run.created_at) / 86_400_000);
    const start = (day * JUDGE_SAMPLE) % judged.length;
    return new Set([...judged.slice(start), ...judged.slice(0, start)].slice(0, JUDGE_SAMPLE));
}

// EXTERNAL MODULE: ./build/gate/slide.js
var slide = __webpack_require__(6003);
// EXTERNAL MODULE: ./build/gate/statistics.js
var statistics = __webpack_require__(2631);
;// CONCATENATED MODULE: ./build/gate/settle.js





/** Outcomes outlast their answers: they cost a byte each, and a longer memory allows shorter streaks. */
const LONGEST_HISTORY = 50;
/** Turns a finished baseline run into the next baseline: each case's history moves on, or is held. */
function settle(previous, run) {
    return { ...run, suites: (0,pairs/* pairUp */.OM)(previous, run).map(settleSuite) };
}
/** A baseline of some paths keeps what the previous one knew about the others. */
function keepOtherSuites(previous, run) {
    if (!previous || run.shard)
        return run;
    const kept = (0,pairs/* unpaired */.ZL)(previous, run).filter(({ file }) => !(0,pairs/* covers */.hU)(run, file));
    const paths = [...new Set([previous, run].flatMap(({ paths }) => paths ?? ["evals"]))];
    return { ...run, paths, suites: [...run.suites, ...kept] };
}
/** A slide shows only over a whole suite, so a baseline made in shards is marked once they are joined. */
function markSlides(previous, run) {
    const suites = (0,pairs/* pairUp */.OM)(previous, run).map((suite) => {
        return { ...suite.head, slid: (0,slide/* slideOf */.h)(suite) ? true : undefined };
    });
    return { ...run, suites };
}
function settleSuite(suite) {
    // An acceptance that errors kept from taking effect stays unspent.
    const pending = suite.cases.filter(({ accepted, head }) => accepted && (0,gate_history/* completed */.so)(head.trials).length === 0);
    const accepted = suite.head.accepted?.filter(({ id }) => !pending.some(({ head }) => head.id === id));
    return { ...suite.head, accepted, cases: suite.cases.map(settleCase) };
}
function settleCase(pair) {
    const { head, base } = pair;
    const { run, head: suite } = pair.suite;
    const { change } = (0,assess/* assess */.no)(pair);
    if (change === "broken") {
        const broken = base?.broken ?? { since: run.created_at, commit: run.commit };
        return { ...head, past: held(pair), broken };
    }
    // An unconfirmed failure stays out too: enough of them would wear the guard down with no break ever seen.
    if (change === "undecided" || (0,gate_history/* completed */.so)(head.trials).length === 0) {
        return { ...head, past: held(pair), broken: base?.broken };
    }
    const afterFix = (0,gate_history/* completed */.so)(head.trials).filter((trial) => trial.role === "history");
    if (change === "improved" && afterFix.length > 0)
        return extended(head, gate_history/* NO_HISTORY */.Vo, afterFix, Infinity);
    if ((0,assess/* needsFreshHistory */.GZ)(pair) || head.recorded !== undefined) {
        return extended(head, gate_history/* NO_HISTORY */.Vo, (0,gate_history/* firstTrials */.Ap)(head), Infinity);
    }
    return extended(head, pair.history, (0,gate_history/* firstTrials */.Ap)(head), suite.gate.history);
}
/** The history as it was. Unless it has been regraded, it remembers which form of the case it describes. */
function held(pair) {
    const { base, head } = pair;
    if (!base)
        return undefined;
    const regraded = head.regraded?.every((trial) => trial.status !== "error");
    const { marks, trials } = regraded ? (0,assess/* effectiveHistory */.mN)(pair) : pair.history;
    const pins = !regraded && (pair.edited || pair.regraded) ? (0,gate_history/* pinsOfHistory */.QH)(base) : undefined;
    return { marks: marks.slice(0, marks.length - trials.length), trials, pins };
}
function extended(head, history, added, answers) {
    const trials = head.trials.map((trial) => (added.includes(trial) ? { ...trial, in_history: true } : trial));
    if (history.marks === "")
        return { ...head, trials };
    const kept = history.trials.slice(Math.max(0, history.trials.length + added.length - answers));
    const recent = (0,gate_history/* marksOf */.Ok)([...kept, ...added]);
    const older = history.marks.slice(0, history.marks.length - kept.length);
    const marks = hasImproved(older, recent)
        ? ""
        : older.slice(Math.max(0, older.length + recent.length - LONGEST_HISTORY));
    return { ...head, trials, past: { marks, trials: kept } };
}
/** Old failures are forgotten once the recent trials are too good for them, so a mended case regains its guard. */
function hasImproved(older, recent) {
    if (recent.includes("0"))
        return false;
    const mirrored = { passes: older.length - (0,gate_history/* passesIn */.l1)(older), trials: older.length };
    return (0,statistics/* chanceOfStreak */.Uw)({ passes: 0.1, failures: 1 }, mirrored, recent.length) < 0.002;
}

// EXTERNAL MODULE: ./build/report/progress.js
var progress = __webpack_require__(8448);
// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./build/files/read.js
var read = __webpack_require__(6506);
// EXTERNAL MODULE: ./build/files/write.js
var write = __webpack_require__(5431);
// EXTERNAL MODULE: ./build/values.js
var values = __webpack_require__(5628);
;// CONCATENATED MODULE: ./build/runner/journal.js





/**
 * Each finished trial, appended as it finishes, so that `--resume` need not pay for it again. The first line
 * is a fingerprint of everything that the trials depend on; a journal with another is never used.
 */
class Journal {
    file;
    identity;
    trials = new Map();
    descriptor;
    path;
    constructor(cwd, file, identity) {
        this.file = file;
        this.identity = identity;
        this.path = (0,external_node_path_.resolve)(cwd, file);
    }
    /** Takes up an earlier journal, and says how many trials it had; `undefined` if it is of another run. */
    resume() {
        if (!(0,read/* isFile */.fo)(this.path))
            return 0;
        const [header, ...lines] = external_node_fs_.readFileSync(this.path, "utf8").split("\n");
        if (header !== this.identity)
            return undefined;
        for (const line of lines) {
            // A line that a kill cut short is not JSON, and is passed over.
            const entry = (0,values/* parseJson */.qF)(line);
            if (entry)
                this.trials.set(JSON.stringify(entry[0]), entry[1]);
        }
        return this.trials.size;
    }
    find(slot) {
        return this.trials.size > 0 ? this.trials.get(JSON.stringify(slot)) : undefined;
    }
    /** An error is not kept: it is what a resumed run should try again. */
    add(slot, trial) {
        if (trial.status === "error")
            return;
        try {
            external_node_fs_.writeFileSync((this.descriptor ??= this.open()), `\n${JSON.stringify([slot, trial])}`);
        }
        catch (error) {
            throw (0,write/* writeError */.o)(this.file, error);
        }
    }
    close(keep) {
        if (this.descriptor !== undefined)
            external_node_fs_.closeSync(this.descriptor);
        if (!keep)
            external_node_fs_.rmSync(this.path, { force: true });
    }
    open() {
        if (this.trials.size > 0)
            return external_node_fs_.openSync(this.path, "a");
        external_node_fs_.mkdirSync((0,external_node_path_.dirname)(this.path), { recursive: true });
        const descriptor = external_node_fs_.openSync(this.path, "w");
        external_node_fs_.writeFileSync(descriptor, this.identity);
        return descriptor;
    }
}

// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(1421);
// EXTERNAL MODULE: ./build/suite/discover.js
var discover = __webpack_require__(7720);
;// CONCATENATED MODULE: ./build/runner/revision.js






/** Files that a program may be made of. Logs and data that it writes while it runs are not among them. */
const CODE = "{py,js,mjs,cjs,jsx,ts,mts,cts,tsx,rb,go,rs,java,kt,cs,php,sh,md,j2,jinja,liquid,prompt,toml,yaml,yml}";
/** Git's output, or `undefined` outside a repository. */
function git({ cwd, env }, ...args) {
    return new Promise((done) => {
        (0,external_node_child_process_.execFile)("git", args, { cwd, env, maxBuffer: 2 ** 28 }, (error, stdout) => done(error ? undefined : stdout.trim()));
    });
}
/** A fingerprint of the code that is not in the commit: edits, and source files that git does not track. */
async function uncommittedCode(host) {
    const [edits, untracked] = await Promise.all([
        git(host, "diff", "HEAD", "--no-ext-diff", "--binary", "--", ":/", ":(exclude).noflip"),
        git(host, "ls-files", "-z", "--others", "--exclude-standard", "--exclude=node_modules"),
    ]);
    const isCode = new RegExp(`\\.(${CODE.slice(1, -1).replaceAll(",", "|")})$`);
    const files = edits === undefined || untracked === undefined
        ? await (0,discover/* findFiles */.l)(host.cwd, `**/*.${CODE}`)
        : untracked.split("\0").flatMap((file) => (isCode.test(file) ? (0,external_node_path_.resolve)(host.cwd, file) : []));
    return (0,fingerprint/* fingerprint */.R)([edits, files.filter(read/* isFile */.fo).map((file) => [file, (0,fingerprint/* digest */.b)((0,external_node_fs_.readFileSync)(file))])]);
}

// EXTERNAL MODULE: ./build/gate/differences.js
var differences = __webpack_require__(4742);
// EXTERNAL MODULE: ./build/runtime/faults.js
var faults = __webpack_require__(7814);
// EXTERNAL MODULE: ./build/text.js
var build_text = __webpack_require__(8533);
// EXTERNAL MODULE: ./build/gate/cause.js
var cause = __webpack_require__(6149);
;// CONCATENATED MODULE: ./build/runner/grade.js




/** Code graders all run, so that a report names each one that fired. Judges run only if those pass. */
async function gradeAnswer(subject, answer, grading) {
    const json = (0,values/* once */.Oo)(() => (0,values/* parseJson */.qF)(answer.output));
    const apply = (grader) => {
        const part = partOf(grader, answer.output, json);
        if ("reason" in part)
            return { name: grader.name, status: "fail", reason: part.reason };
        return grade_settle(grader, () => grader.check.grade({ ...part, answer, case: subject, baselineAnswer: grading.baselineAnswer }));
    };
    const grades = [];
    const judges = [];
    for (const grader of subject.graders) {
        if (grader.snapshot)
            judges.push(grader);
        else
            grades.push(await apply(grader));
    }
    if (judges.length === 0)
        return grades;
    const fired = grades.find(({ status }) => fails(status));
    const judged = judges.map(async (judge) => {
        if (fired)
            return { name: judge.name, status: "skipped", reason: `not asked, since ${fired.name} failed` };
        return precedent(judge, answer, grading.precedents ?? []) ?? apply(judge);
    });
    return grades.concat(await Promise.all(judged));
}
/** A round is stored as one answer, whose output maps each member's id to its output. */
async function gradeRound({ grader, members }, round) {
    const outputs = (0,values/* parseJson */.qF)(round.output);
    const texts = members.map(({ id }) => {
        const output = (0,values/* isFields */.Ce)(outputs) ? (0,values/* valueAt */.fK)(outputs, [id]) : undefined;
        const part = typeof output === "string" ? partOf(grader, output, () => (0,values/* parseJson */.qF)(output)) : undefined;
        return part && "text" in part ? part.text : undefined;
    });
    return [await grade_settle(grader, () => grader.check.grade(texts))];
}
/** A failure stands whatever else erred: the trial could not have passed. */
function statusOf(grades) {
    if (grades.some(({ status }) => fails(status)))
        return "fail";
    return grades.some(({ status }) => status === "error") ? "error" : "pass";
}
function fails(status) {
    return status === "fail" || status === "unknown";
}
function partOf({ select }, output, json) {
    if (!select)
        return { text: output };
    if (json() === undefined)
        return { reason: `the output is not JSON, so it has no ${select.path}` };
    const value = select.from(json());
    return value === undefined
        ? { reason: `the output has no ${select.path}` }
        : { text: (0,build_text/* asText */.e1)(value), selected: { value } };
}
async function grade_settle({ name, not, snapshot }, grade) {
    let outcome;
    try {
        outcome = await grade();
    }
    catch (error) {
        // A grader's own program may crash, and a huge answer may overflow a parser. Neither is a verdict.
        if (!(error instanceof faults/* TrialError */.ZD || error instanceof faults/* TargetFailure */.cY || error instanceof RangeError))
            throw error;
        return { name, status: "error", reason: error.message, snapshot };
    }
    const { final, ...found } = outcome;
    const swapped = not && !final && found.status !== "unknown";
    const status = swapped ? (found.status === "pass" ? "fail" : "pass") : found.status;
    // Why a code grader passed is of no use to a reader, and would be most of a large run's file.
    if (status === "pass" && !snapshot)
        return found.score === undefined ? { name, status } : { name, status, score: found.score };
    if (!swapped)
        return { name, ...found, snapshot };
    return {
        name,
        ...found,
        status,
        reason: snapshot ? found.reason : `${found.reason}, which \`not\` forbids`,
        expected: undefined,
        snapshot,
    };
}
/** A judge that has ever wavered on this answer is asked afresh. */
function precedent({ name, snapshot }, answer, trials) {
    const grades = trials.flatMap((trial) => (0,cause/* sameAnswer */.JM)(trial.answer, answer) ? trial.grades.filter((grade) => grade.name === name) : []);
    const last = grades.at(-1);
    const steady = grades.every((grade) => grade.status === "pass" && grade.snapshot === snapshot);
    return last && steady ? { ...last, usage: undefined, reused: true } : undefined;
}

;// CONCATENATED MODULE: ./build/runner/trials.js






const LONGEST_REASON = 2000;
/** Makes the trials of one suite: draws an answer, grades it, and masks secrets in what is kept. */
class TrialMaker {
    suite;
    secrets;
    finished;
    subjects = new Map();
    /** Answers that more than one trial needs: a group's round, and the yardstick of a pairwise judge. */
    shared = new Map();
    members;
    constructor(suite, secrets, 
    /** The trial that an interrupted run had finished, if any. */
    finished) {
        this.suite = suite;
        this.secrets = secrets;
        this.finished = finished;
        for (const subject of suite.cases)
            this.subjects.set(subject.id, subject);
        for (const group of suite.groups)
            this.subjects.set(group.record.id, group);
        this.members = new Set(suite.groups.flatMap(({ members }) => members));
    }
    async make(pair, role, index) {
        const subject = this.subjectOf(pair);
        const drawn = await ("members" in subject ? this.drawRound(subject, index) : this.draw(subject, index));
        if ("problem" in drawn)
            return this.kept({ role, ...drawn, grades: [] });
        const { run } = pair.suite;
        const sameTest = !pair.edited && !pair.regraded && (0,differences/* changedDocuments */.Vr)(pair).length === 0;
        // With several first trials the point is to measure, and a grade taken over would hide the judge's noise.
        const precedents = run.kind === "run" && run.trials === 1 && index === 0 && sameTest ? pair.history.trials : undefined;
        return this.graded(pair, { role, answer: drawn.answer }, precedents);
    }
    /** A trial in which the target itself failed has nothing to grade, and stands. */
    regrade(pair, trial) {
        const { role, answer, problem } = trial;
        return answer && problem === undefined ? this.graded(pair, { role, answer }) : trial;
    }
    subjectOf({ head }) {
        const subject = this.subjects.get(head.id);
        if (!subject)
            throw new Error(`the suite has no case ${head.id}`);
        return subject;
    }
    async graded(pair, { role, answer }, precedents) {
        const subject = this.subjectOf(pair);
        const grades = await ("members" in subject
            ? gradeRound(subject, answer)
            : gradeAnswer(subject, answer, { precedents, baselineAnswer: () => this.yardstick(subject, pair) }));
        return this.kept({ role, status: statusOf(grades), answer, grades });
    }
    /** With no baseline answer to this input, trials face the first of their own, so a history still shows their noise. */
    async yardstick(subject, pair) {
        const trials = pair.edited ? [] : pair.history.trials;
        const stored = trials.findLast(gate_history/* passed */.bF)?.answer ?? trials.findLast(({ answer }) => answer)?.answer;
        return stored ?? (await this.draw(subject, 0)).answer;
    }
    draw(subject, index) {
        const needed = this.members.has(subject) || (index === 0 && subject.graders.at(-1)?.snapshot !== undefined);
        return needed
            ? (0,values/* remember */.kY)(this.shared, `${index} ${subject.id}`, () => this.ask(subject, index))
            : this.ask(subject, index);
    }
    async ask(subject, index) {
        const earlier = this.finished(subject.id, index);
        if (earlier?.problem !== undefined)
            return { status: earlier.status, problem: earlier.problem };
        try {
            return { answer: earlier?.answer ?? (await this.suite.target.answer(subject, index)) };
        }
        catch (error) {
            if (error instanceof faults/* TargetFailure */.cY)
                return { status: "fail", problem: `the target ${error.message}`, answer: error.answer };
            if (error instanceof faults/* TrialError */.ZD)
                return { status: "error", problem: error.message };
            throw error;
        }
    }
    async drawRound({ members }, index) {
        const drawn = await Promise.all(members.map((member) => this.draw(member, index)));
        const outputs = drawn.map((each, at) => [members[at]?.id, "problem" in each ? null : each.answer.output]);
        const error = drawn.find((each) => "problem" in each && each.status === "error");
        return error ?? { answer: { output: JSON.stringify(Object.fromEntries(outputs)) } };
    }
    /** Masks first and shortens after, so that no part of a secret is left standing. */
    kept(trial) {
        const masked = this.secrets.redact(trial);
        if (masked.problem !== undefined)
            masked.problem = (0,build_text/* clip */.$Q)(masked.problem, LONGEST_REASON);
        for (const grade of masked.grades)
            shorten(grade);
        return masked;
    }
}
function shorten(grade) {
    for (const key of ["reason", "expected", "received"]) {
        const text = grade[key];
        if (text !== undefined)
            grade[key] = (0,build_text/* clip */.$Q)(text, LONGEST_REASON);
    }
    if (grade.score !== undefined && !Number.isFinite(grade.score))
        grade.score = undefined;
}

;// CONCATENATED MODULE: ./build/runner/runner.js


/** Cases under way in one suite: enough to keep any service busy, and few enough to bound memory. */
const OPEN_CASES = 1024;
/** Does the planned work until none remains, writing each trial into the run that the plan was made for. */
async function execute(plan, suites, execution) {
    const { runtime, journal } = execution;
    const workers = plan.flatMap((tasks) => {
        const suite = suites.find(({ record }) => record.name === tasks[0]?.pair.suite.head.name);
        if (!suite)
            return [];
        const maker = new TrialMaker(suite, runtime.secrets, (id, index) => journal?.find([suite.record.name, id, "draw", index]));
        const queue = tasks.values();
        return tasks.slice(0, OPEN_CASES).map(async () => {
            for (const task of queue) {
                if (execution.reuse)
                    takeOver(task.pair);
                for (let work = task.next(); work; work = task.next())
                    await perform(work, task.pair, maker, journal);
                runtime.progress.caseDone();
            }
        });
    });
    try {
        await Promise.all(workers);
    }
    catch (error) {
        runtime.calls.abort("it met an error that it cannot go on from");
        await Promise.allSettled(workers);
        throw error;
    }
}
async function perform(work, pair, maker, journal) {
    const { head } = pair;
    const journaled = async (index, make) => {
        const slot = [pair.suite.head.name, head.id, work.kind, index];
        const earlier = journal?.find(slot);
        if (earlier)
            return earlier;
        const trial = await make();
        journal?.add(slot, trial);
        return trial;
    };
    switch (work.kind) {
        case "draw": {
            const drawn = [];
            for (let index = head.trials.length; drawn.length < work.count; index++) {
                drawn.push(journaled(index, () => maker.make(pair, work.role, index)));
            }
            head.trials = head.trials.concat(await Promise.all(drawn));
            return;
        }
        case "regrade":
            head.regraded = await Promise.all(work.trials.map((trial, index) => journaled(index, () => maker.regrade(pair, trial))));
            return;
        case "recheck":
            head.rechecked = await journaled(0, () => maker.regrade(pair, work.trial));
    }
}
/** The baseline's own last trial is the one known to have come from the request that it records. */
function takeOver({ head, base, edited, regraded }) {
    const trial = base && (0,gate_history/* lastTrial */.pn)(base);
    if (!trial || trial.status === "error" || edited || regraded)
        return;
    if (head.request === undefined || head.request !== base.request)
        return;
    head.trials = [{ ...trial, role: "first", in_history: undefined, reused: true }];
}

// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
;// CONCATENATED MODULE: ./build/gate/shards.js


/**
 * Keeps one shard's cases. The slowest go first, each to the shard with least to do. Every shard works this
 * out for itself from the same suites and baseline, so they agree without talking.
 */
function takeShard(baseline, run, shard) {
    const units = run.suites.flatMap((suite) => unitsOf(suite, baseline && (0,pairs/* counterpart */.UA)(baseline, run, suite)));
    const timed = units.flatMap(({ ms }) => ms ?? []);
    const usual = (0,values/* sum */.cz)(timed) / timed.length || 1;
    const weight = ({ ms, cases }) => 1 + (ms ?? usual * cases.length);
    units.sort((a, b) => weight(b) - weight(a) || (a.key < b.key ? -1 : 1));
    const loads = Array.from({ length: shard.count }, () => 0);
    const ours = new Set();
    for (const unit of units) {
        const lightest = loads.indexOf(Math.min(...loads));
        loads[lightest] = (loads[lightest] ?? 0) + weight(unit);
        if (lightest === shard.index - 1)
            for (const record of unit.cases)
                ours.add(record);
    }
    const suites = run.suites.map((suite) => ({
        ...suite,
        cases: suite.cases.filter((record) => ours.has(record)),
    }));
    return { ...run, shard, suites, baseline_part: baseline && shards_partOf(baseline, run, ours, shard) };
}
/** The first shard also carries what no case of the run claims: removed cases and other suites. */
function shards_partOf(baseline, run, ours, shard) {
    const suites = baseline.suites.map((base) => {
        const head = run.suites.find((suite) => (0,pairs/* counterpart */.UA)(baseline, run, suite) === base);
        const owned = new Map(head?.cases.map((record) => [record.id, ours.has(record)]));
        return { ...base, cases: base.cases.filter(({ id }) => owned.get(id) ?? shard.index === 1) };
    });
    return { ...baseline, suites };
}
function unitsOf(suite, base) {
    // Groups that share a member are joined under one root.
    const parents = new Map();
    const rootOf = (id) => {
        const parent = parents.get(id);
        return parent === undefined ? id : rootOf(parent);
    };
    for (const { id, members } of suite.cases) {
        for (const member of members ?? [])
            if (rootOf(member) !== id)
                parents.set(rootOf(member), id);
    }
    const timings = new Map(base?.cases.map((record) => [record.id, durationOf(record)]));
    const units = new Map();
    for (const record of suite.cases) {
        const key = `${suite.name}\n${rootOf(record.id)}`;
        const unit = (0,values/* remember */.kY)(units, key, () => ({ key, cases: [] }));
        unit.cases.push(record);
        const ms = timings.get(record.id);
        if (ms !== undefined)
            unit.ms = (unit.ms ?? 0) + ms;
    }
    return [...units.values()];
}
function durationOf({ trials }) {
    const answered = trials.filter(({ answer }) => answer);
    if (answered.length === 0)
        return undefined;
    const calls = answered.flatMap(({ answer, grades }) => [answer, ...grades]);
    return (0,values/* sum */.cz)(calls.map((call) => call?.usage?.latency_ms ?? 0)) / answered.length;
}

// EXTERNAL MODULE: ./build/record/run.js
var record_run = __webpack_require__(5741);
// EXTERNAL MODULE: ./build/version.js
var version = __webpack_require__(7056);
;// CONCATENATED MODULE: ./build/runner/start.js






/** The run before its first trial: the chosen cases of each suite. */
async function startRun(suites, baseline, selection, runtime) {
    const { kind, filter, shard, commit, paths } = selection;
    const records = suites.map(async ({ record, cases, groups }) => {
        const in_base = baseline?.suites.some(({ name }) => name === record.name)
            ? undefined
            : await selection.inBase?.(record.file);
        const all = [...cases, ...groups].map((subject) => runtime.secrets.redact(subject.record));
        return { ...runtime.secrets.redact(record), in_base, cases: all };
    });
    const run = {
        format: record_run/* FORMAT */.u,
        noflip: version/* VERSION */.x,
        id: (0,external_node_crypto_.randomUUID)(),
        kind,
        created_at: new Date().toISOString(),
        commit,
        baseline_id: baseline?.id,
        paths: paths.length > 0 ? paths.map((path) => (0,read/* relativePath */.iZ)(runtime.cwd, path)) : undefined,
        filter,
        trials: selection.trials ?? 1,
        keyless: selection.keyless || undefined,
        check_judges: selection.checkJudges || undefined,
        spend: runtime.calls.meter.spend,
        suites: await Promise.all(records),
    };
    if (filter)
        run.suites = filtered(run.suites, filter);
    return shard ? takeShard(baseline, run, shard) : run;
}
function filtered(suites, filter) {
    const chosen = new Set();
    for (const pattern of filter) {
        const matches = suites.flatMap(({ name, cases }) => matching(pattern, name, cases));
        const exact = matches.filter(({ id }) => id === pattern);
        if (matches.length === 0) {
            throw new errors/* InputError */.dz(`--filter ${pattern} matches no case`, "Give a case's id or part of it, a tag, or a suite's name. * stands for any text.");
        }
        // `case-1` means that case, if there is one, and not `case-10` too.
        for (const record of exact.length > 0 ? exact : matches)
            chosen.add(record);
    }
    return suites
        .map((suite) => {
        const members = new Set(suite.cases.flatMap((record) => (chosen.has(record) && record.members) || []));
        return {
            ...suite,
            cases: suite.cases.filter((record) => chosen.has(record) || members.has(record.id)),
        };
    })
        .filter(({ cases }) => cases.length > 0);
}
function matching(pattern, suite, cases) {
    const parts = pattern.split("*").map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, "\\$&"));
    const whole = new RegExp(`^${parts.join(".*")}$`, "s");
    return cases.filter(({ id, tags = [] }) => id.includes(pattern) || [id, suite, `${suite}/${id}`, ...tags].some((name) => whole.test(name)));
}

// EXTERNAL MODULE: ./build/runtime/runtime.js + 3 modules
var runtime_runtime = __webpack_require__(9918);
// EXTERNAL MODULE: ./build/suite/load.js + 8 modules
var load = __webpack_require__(5370);
;// CONCATENATED MODULE: ./build/commands/evaluate.js














/** What `run`, `baseline` and every CI system do: load the suites, make the trials, store the run, decide. */
async function evaluate(options, host) {
    const { baseline, out } = options;
    if (baseline?.filter)
        throw new errors/* InputError */.dz("a filtered run is never a baseline", "Record one with `noflip baseline`.");
    const started = performance.now();
    const patienceMs = host.env.NOFLIP_PATIENCE ? Number(host.env.NOFLIP_PATIENCE) * 1000 : undefined;
    if (patienceMs !== undefined && !(patienceMs >= 0))
        throw new errors/* InputError */.dz("NOFLIP_PATIENCE is not a number", "Give it in seconds.");
    const runtime = new runtime_runtime/* Runtime */.v(host, (0,progress/* createProgress */.m)(host), { patienceMs, ...options.limits });
    let journal;
    let unfinished = true;
    try {
        const commit = options.commit ?? git(host, "rev-parse", "HEAD");
        const suites = await (0,load/* loadSuites */._)(runtime, options.paths, { model: options.model });
        if (options.model && !suites.some(({ record }) => record.target.kind === "model")) {
            throw new errors/* InputError */.dz("--model changes nothing: no suite has a model target", "Leave it out, or name a suite that has one.");
        }
        const run = await startRun(suites, baseline, { ...options, commit: await commit }, runtime);
        journal = await openJournal(run, suites, options, runtime, host);
        const tasks = plan(baseline, run);
        if (run.kind === "baseline")
            announce(tasks.flat(), suites, runtime);
        runtime.progress.start(tasks.flat().length, run.spend);
        await execute(tasks, suites, { runtime, journal, reuse: options.reuse });
        if (host.signal.aborted)
            throw new errors/* Interrupted */.j$(`Interrupted by ${host.signal.reason}. Add --resume to go on from here.`);
        run.spend.duration_ms = Math.round(performance.now() - started);
        run.stopped = runtime.secrets.redact(runtime.calls.stopped);
        if (runtime.warnings.size > 0)
            run.warnings = runtime.secrets.redact([...runtime.warnings]);
        const comparison = conclude(baseline, run.kind === "baseline" ? settle(baseline, run) : run, out, host);
        unfinished = run.kind === "run" && comparison.verdict === "undecided";
        return comparison;
    }
    finally {
        journal?.close(unfinished);
        await runtime.close();
    }
}
/** Stores a finished run, or a merged one, and decides on it. */
function conclude(baseline, run, out, host) {
    (0,run_file/* writeRun */.bp)(host.cwd, out, run.kind === "baseline" ? keepOtherSuites(baseline, markSlides(baseline, run)) : run);
    return (0,decide/* decide */.L)(baseline, run);
}
/** Recorded answers under code graders cost nothing to grade again, so they need no journal. */
async function openJournal(run, suites, options, runtime, host) {
    if (suites.every(({ record }) => record.target.kind === "recorded" && !record.judges))
        return undefined;
    const runsCode = suites.some(({ record }) => !["model", "recorded"].includes(record.target.kind));
    const identity = (0,fingerprint/* fingerprint */.R)([
        {
            ...run,
            id: undefined,
            created_at: undefined,
            spend: undefined,
            baseline_part: undefined,
            suites: undefined,
        },
        run.suites.map(({ cases, ...suite }) => [suite, cases.map(({ request, context }) => [request, context])]),
        [host.env.OPENAI_BASE_URL, host.env.ANTHROPIC_BASE_URL],
        runsCode && (await uncommittedCode(host)),
    ]);
    const journal = new Journal(host.cwd, `.noflip/${(0,fingerprint/* fingerprint */.R)([run.kind, run.shard, options.out])}.journal`, identity);
    if (options.resume) {
        const kept = journal.resume();
        runtime.progress.say(kept === undefined
            ? "The code, the suites or the baseline changed since the interrupted run, so this one starts afresh."
            : `Resuming with ${(0,build_text/* plural */.LS)(kept, "finished trial")}.`);
    }
    return journal;
}
/** First histories cost ten times a pull request, which should surprise nobody. */
function announce(tasks, suites, runtime) {
    const judges = new Map(suites.flatMap(({ cases }) => cases.map(({ record, graders }) => [record.pins, graders.filter(({ snapshot }) => snapshot).length])));
    const counts = { fresh: 0, target: 0, judge: 0 };
    for (const task of tasks) {
        const { head } = task.pair;
        const work = task.next();
        if (work?.kind !== "draw" || head.members)
            continue;
        if (work.count > 1)
            counts.fresh++;
        if (head.recorded === undefined)
            counts.target += work.count;
        counts.judge += work.count * (judges.get(head.pins) ?? 0);
    }
    if (counts.fresh === 0 || counts.target + counts.judge === 0)
        return;
    const judging = counts.judge > 0 ? ` and about ${(0,build_text/* plural */.LS)(counts.judge, "call")} to judges` : "";
    runtime.progress.say(`${(0,build_text/* plural */.LS)(counts.fresh, "case")} need a history: this baseline takes ${(0,build_text/* plural */.LS)(counts.target, "call")} to the target${judging}.`);
}


/***/ }),

/***/ 7920:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   E: () => (/* binding */ present),
/* harmony export */   F: () => (/* binding */ addReportFlags)
/* harmony export */ });
/* harmony import */ var _files_write_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(5431);
/* harmony import */ var _gate_comparison_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(7661);


function addReportFlags(command) {
    return command
        .option("--json", "print one JSON object, and nothing else, on stdout")
        .option("--junit <FILE>", "also write a JUnit report")
        .option("--markdown <FILE>", "also write a Markdown report")
        .option("--html <FILE>", "also write the comparison as one HTML file");
}
/** Shows a comparison in every form asked for, and gives its exit code. */
async function present(comparison, flags, host) {
    if (flags.json)
        host.stdout.write((await __webpack_require__.e(/* import() */ 4917).then(__webpack_require__.bind(__webpack_require__, 4917))).renderJson(comparison));
    else
        host.stdout.write((await __webpack_require__.e(/* import() */ 9983).then(__webpack_require__.bind(__webpack_require__, 9983))).renderTerminal(comparison, host));
    if (flags.junit)
        (0,_files_write_js__WEBPACK_IMPORTED_MODULE_0__/* .writeAtomically */ .v)(host.cwd, flags.junit, (await __webpack_require__.e(/* import() */ 5367).then(__webpack_require__.bind(__webpack_require__, 5367))).renderJunit(comparison));
    if (flags.markdown)
        (0,_files_write_js__WEBPACK_IMPORTED_MODULE_0__/* .writeAtomically */ .v)(host.cwd, flags.markdown, (await __webpack_require__.e(/* import() */ 4498).then(__webpack_require__.bind(__webpack_require__, 4498))).renderMarkdown(comparison));
    if (flags.html)
        (0,_files_write_js__WEBPACK_IMPORTED_MODULE_0__/* .writeAtomically */ .v)(host.cwd, flags.html, await (await __webpack_require__.e(/* import() */ 5758).then(__webpack_require__.bind(__webpack_require__, 5758))).renderHtml(comparison));
    return _gate_comparison_js__WEBPACK_IMPORTED_MODULE_1__/* .EXIT_CODES */ .a[comparison.verdict];
}


/***/ })

};
