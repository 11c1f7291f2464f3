// The third safety layer, after the scan and lockdown.ts: a sandboxed frame that runs one sketch once.
import {
  type Command,
  type Failure,
  failureOf,
  type HandedOver,
  type Input,
  type Report,
  SIDE,
  type Start,
  type Wants,
} from "./protocol";

declare const RUNNER_SOURCE: string;

/** Chromium repeats a reading of the heap for 50 ms. */
const HEAP_READING_MS = 60;

const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval'",
  "style-src 'unsafe-inline'",
  ...["img", "font", "media", "connect"].map((kind) => `${kind}-src data: blob:`),
  "form-action 'none'",
].join("; ");

// A caret blinks, and smooth scrolling moves, on the real clock.
const STYLE = `html{overflow:hidden!important;min-height:100%;transform-origin:0 0}
body{margin:0;overflow:visible!important}canvas{display:block}[data-supplied]:empty{height:${SIDE}px}
*{caret-color:transparent!important;scroll-behavior:auto!important}html{transition:none!important}`;

const DOCUMENT = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta http-equiv="x-dns-prefetch-control" content="off"><style>${STYLE}</style>
<script>${RUNNER_SOURCE}</script>`;

/** A sketch can throw anything, so a failure is limited to what can be stored. */
function sanitize({ message, line, stack }: Failure): Failure {
  const text = (value: unknown, limit: number) =>
    String(value)
      .slice(0, limit)
      .replace(/[\0\p{Surrogate}]/gu, "\ufffd");
  return {
    message: text(message, 1000),
    line: typeof line === "number" && line >= 1 && line < 2 ** 31 ? Math.floor(line) : null,
    stack: stack ? text(stack, 8000) : null,
  };
}

export class Frame {
  readonly element = document.createElement("iframe");
  /** Resolves on the frame's first message, which never comes from a process that hangs. */
  readonly connected: Promise<unknown>;
  /** Resolves once p5 is in the frame. A failure up to here is not the sketch's. */
  readonly loaded: Promise<Report>;
  /** The report that ended the run. */
  failed?: Report;
  tick = 0;
  private port?: MessagePort;
  private onReport?: (report: Report) => void;
  private readonly listening = new AbortController();
  private readonly closing = new AbortController();

  constructor(container: Element, library: string) {
    const { element } = this;
    element.setAttribute("sandbox", "allow-scripts");
    element.title = "Artwork";
    element.inert = true;
    element.style.cssText = `position:absolute;left:0;top:0;width:${SIDE}px;height:${SIDE}px;max-width:none;
      max-height:none;border:0;background:#fff;color-scheme:light;transform-origin:0 0;visibility:hidden`;
    element.srcdoc = DOCUMENT;
    this.connected = new Promise((resolve) => (this.listening.signal.onabort = resolve));
    this.loaded = new Promise((resolve) => {
      this.onReport = resolve;
      const connect = ({ source, data: key, ports: [port] }: MessageEvent) => {
        if (source !== element.contentWindow || !port) return;
        this.listening.abort();
        this.port = port;
        port.onmessage = ({ data }) => this.receive(data);
        addEventListener("message", ({ data }) => data?.key === key && this.takeOver(data), {
          signal: this.closing.signal,
        });
        resolve(this.send({ kind: "load", library }));
      };
      addEventListener("message", connect, { signal: this.listening.signal });
    });
    let loads = 0;
    element.onload = () => ++loads > 1 && this.fail("The sketch tried to leave its frame.");
    container.append(element);
  }

  /** Loads the sketch and runs its setup. */
  start(start: Start): Promise<Report> {
    return this.send({ kind: "start", start });
  }

  advance(until: number, ms: number, inputs: Input[] = []): Promise<Report> {
    return this.send({ kind: "advance", until, ms, inputs });
  }

  capture(wants: Wants): Promise<Report> {
    return this.send({ kind: "capture", wants });
  }

  /** The heap as it is now. The reading in a report may be an earlier turn's, and so another sketch's. */
  async measureHeap(): Promise<number | undefined> {
    await new Promise((resolve) => setTimeout(resolve, HEAP_READING_MS));
    return (await this.advance(this.tick, 0)).heap;
  }

  /** Fails the run from outside. */
  fail(message: string): void {
    this.receive({ tick: this.tick, failure: failureOf(message) });
  }

  close(): void {
    this.fail("The frame was closed.");
    this.listening.abort();
    this.closing.abort();
    this.port?.close();
    this.element.remove();
  }

  private send(command: Command): Promise<Report> {
    return new Promise((resolve) => {
      if (this.failed) return resolve(this.failed);
      this.onReport = resolve;
      this.port?.postMessage(command);
    });
  }

  private takeOver({ report, pixels, width, height }: HandedOver): void {
    this.receive({ ...report, picture: new ImageData(new Uint8ClampedArray(pixels), width, height) });
  }

  private receive(report: Report): void {
    if (!this.failed) this.tick = report.tick;
    if (report.failure) this.failed ??= { ...report, failure: sanitize(report.failure) };
    this.onReport?.(this.failed ?? report);
  }
}
