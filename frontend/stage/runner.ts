// The script inside every frame, live or headless. It takes commands from its host and sends pixels back.
import { animationJobs, holdAnimations, installAnimations } from "./inside/animations";
import { missingFileErrors, missingFiles, pending, trackDecoding } from "./inside/assets";
import { hasChanges, installChanges, takeChanges } from "./inside/changes";
import { installClock, type Job, step } from "./inside/clock";
import { installDates } from "./inside/dates";
import { failureFromThrown, isFromSideScript, missingFilesFailure, SKETCH_FILE } from "./inside/errors";
import { installFonts, setFonts } from "./inside/fonts";
import { connect, handOver, port } from "./inside/host";
import { inputJobs, installInput, queueInputs } from "./inside/input";
import { fit, installLayout, WINDOW } from "./inside/layout";
import { beginTick, heap, installLimits } from "./inside/limits";
import { lockDown } from "./inside/lockdown";
import { Error, realNow, then, unbound } from "./inside/natives";
import { installObservers } from "./inside/observers";
import { installPage, loadP5, pageLoadJobs, settingUp } from "./inside/page";
import { capture, flush, installContexts } from "./inside/picture";
import { installRandom, reseed } from "./inside/random";
import { sample } from "./inside/sample";
import { pictureBox, scene, settleBox } from "./inside/scene";
import { watchShaders } from "./inside/shaders";
import {
  type Command,
  type Failure,
  failureOf,
  type Input,
  type PointerScript,
  type Program,
  type Report,
  SAMPLE_EVERY,
  type Start,
  type Wants,
} from "./protocol";

/** Uncounted ticks that a preload() or an async setup() may take. */
const MAX_WARM_UP = 600;
/** Jobs that one task can run. A canvas is drawn when the task ends, less whatever was painted over by then. */
const JOBS_PER_TASK = 12;
/** How often in a tick the page's styles are brought up to date after a job, as a transition needs to start. */
const STYLE_UPDATES = 8;
/** Sound and camera are refused without a click. A page would carry on drawing. */
const REFUSALS = /^Not(Allowed|Supported|Found)Error$/;

/** Yields jobs to run, and promises to wait for. */
type Steps<Result> = Generator<Job | Promise<unknown>, Result, unknown>;

const tasks = new MessageChannel();
const nextTask = tasks.port2.postMessage.bind(tasks.port2, 0);
const dataOf = unbound(MessageEvent.prototype, "data");
const resume = unbound(Object.getPrototypeOf(function* () {}).prototype, "next");

let command: Command | undefined;
let work: Steps<void> | undefined;
let awaited: unknown;
let waiting = false;
let program: Program | undefined;
let tick = 0;
let live = false;
let pointer: PointerScript | null = null;
let failed = false;
let running = false;
let styleUpdates = 0;

function send(report: Report): void {
  if (!failed) port.postMessage(report);
}

function reportProgress(): void {
  send(live ? { tick, shown: fit(pictureBox()), heap: heap() } : { tick });
}

function fail(failure: Failure, timeout = false): void {
  send({ tick, failure, timeout });
  failed = true;
}

function onThrown(thrown: unknown, line: number | null = null): void {
  let failure: Failure | null = { ...failureOf("The sketch threw a value that can't be shown."), line };
  try {
    const harmless = program && isFromSideScript(thrown, line, program);
    failure = harmless ? null : failureFromThrown(thrown, line, program?.script ?? "");
  } finally {
    if (failure) fail(failure);
  }
}

/** Takes in what the sketch has done to its page, before the browser can act on it in real time. */
function updatePage(): void {
  takeChanges(running, setFonts);
  holdAnimations();
}

/** Runs each job, and then waits for whatever it asked the browser to decode. */
function* withDecoding(jobs: Iterable<Job>): Steps<void> {
  for (const job of jobs) {
    yield job;
    if (hasChanges() && styleUpdates++ < STYLE_UPDATES) updatePage();
    for (let next = pending.shift(); next; next = pending.shift()) {
      const deliver = (yield next) as Job | undefined;
      if (deliver) yield deliver;
    }
  }
}

function* runTick(inputs: Iterable<Job> = []): Steps<void> {
  beginTick();
  styleUpdates = 0;
  yield* withDecoding(animationJobs());
  yield* withDecoding(inputs);
  yield* withDecoding(step(onThrown));
  updatePage();
}

function* load(library: string): Steps<void> {
  yield* withDecoding([() => loadP5(library)]);
  // p5 2 looks for its translations as it loads, which must not count against the sketch.
  missingFiles.clear();
  lockDown();
  reportProgress();
}

function* startSketch(start: Start): Steps<void> {
  live = start.live;
  program = start.program;
  pointer = start.run.pointer;
  reseed(start.run.seed);
  installContexts(live);
  installLimits(start.loopSeconds, fail);
  installFonts(start.fonts, start.program.markup + start.program.script);
  installChanges();
  beginTick();
  yield* withDecoding(pageLoadJobs(start.program));
  updatePage();
  for (let ticks = 0; ticks < MAX_WARM_UP && settingUp(); ticks++) yield* runTick();
  running = true;
  if (settingUp() && missingFiles.size) fail(missingFilesFailure());
  reportProgress();
}

function* advance(until: number, ms: number, inputs: Input[]): Steps<void> {
  const deadline = realNow() + ms;
  // A recorded page is fitted for its screenshots alone, and its sketch never sees that.
  if (!live) fit(WINDOW);
  queueInputs(inputs);
  while (tick < until) {
    yield* runTick(inputJobs(pointer, tick));
    tick++;
    if (tick <= SAMPLE_EVERY || tick % SAMPLE_EVERY === 0) settleBox(tick <= SAMPLE_EVERY);
    if (realNow() > deadline) break;
  }
  reportProgress();
}

function reportPicture(wants: Wants): void {
  const seen = scene();
  capture(seen, (source, picture) => {
    if (picture) {
      const report = { tick, source, sample: wants.sample ? sample(tick, picture) : undefined };
      return wants.picture && !failed ? handOver(report, picture) : send(report);
    }
    if (!live) flush(seen);
    send({ tick, source, shown: fit(seen.box) });
  });
}

function execute(asked: Command): void {
  if (asked.kind === "load") work = load(asked.library);
  else if (asked.kind === "start") work = startSketch(asked.start);
  else if (asked.kind === "advance") work = advance(asked.until, asked.ms, asked.inputs);
  else reportPicture(asked.wants);
}

function runJob(): void {
  if (failed || waiting || !work) return;
  const next = resume(work, awaited).value;
  if (!next) work = undefined;
  else if (typeof next === "function") next();
  else {
    waiting = true;
    then(next, (value: unknown) => {
      awaited = value;
      waiting = false;
      nextTask();
    });
  }
}

// Each job has a listener of its own, so that the promises it settles run before the next one. What it
// throws goes to the window, as in any page.
tasks.port1.addEventListener("message", () => {
  const asked = command;
  command = undefined;
  if (asked && !failed) execute(asked);
});
for (let i = 0; i < JOBS_PER_TASK; i++) tasks.port1.addEventListener("message", () => runJob());
tasks.port1.addEventListener("message", () => work && !waiting && !failed && nextTask());
tasks.port1.start();

port.onmessage = (event) => {
  command = dataOf(event);
  nextTask();
};

addEventListener(
  "error",
  (event) => {
    if (event.target !== window) return;
    onThrown(event.error ?? event.message, event.filename === SKETCH_FILE ? event.lineno : null);
  },
  true,
);
addEventListener(
  "unhandledrejection",
  ({ reason }) => {
    // A sketch may draw on without a file. If it waits for one, startSketch() reports the missing file.
    if (!missingFileErrors.has(reason) && !REFUSALS.test(reason?.name)) onThrown(reason);
  },
  true,
);
addEventListener("load", connect, { once: true });

Object.assign(Error, { stackTraceLimit: 40 });
// These two would hand a sketch the runner's ports and the functions on its stack.
Object.defineProperty(window, "event", { value: undefined, writable: true });
Object.defineProperty(Error, "prepareStackTrace", { get: () => undefined, set() {} });
installClock();
installAnimations();
installDates();
installRandom();
installPage();
installLayout();
installInput();
installObservers();
trackDecoding();
watchShaders();
