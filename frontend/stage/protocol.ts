// The messages between a host page and its sandboxed frame, over a channel that the sketch can't reach.

/** The frame's width and height in CSS pixels. */
export const SIDE = 600;
export const TICK_MS = 1000 / 60;
export const SAMPLE_EVERY = 5;

/** The ticks between the pictures of a filmstrip, which has at most six. */
export const stripEvery = (frames: number) => 60 * Math.ceil(frames / 300);

export type PointerScript = "circle" | "sweep" | "clicks";

/** The JSON form of `records.RunSpec`. */
export interface RunSpec {
  seed: number;
  frames: number;
  pointer: PointerScript | null;
}

export interface Pointer {
  /** As shares of the picture's width and height, so that canvases of any size get the same. */
  x: number;
  y: number;
  /** As in a MouseEvent. */
  buttons: number;
  touch?: boolean;
}

/** What a person does to a live artwork. */
export type Input =
  | ({ kind: "pointer" } & Pointer)
  | { kind: "leave" }
  | { kind: "wheel"; init: WheelEventInit }
  | { kind: "keydown" | "keyup"; init: KeyboardEventInit };

export interface Program {
  p5: string;
  script: string;
  markup: string;
  /** The line at which each of the page's scripts starts, and whether the sketch does without it. */
  scripts: { line: number; side: boolean }[];
  needs_p5: boolean;
  files: Record<string, string>;
  containers: string[];
  canvases: string[];
  fonts: string[];
  devices: ("pointer" | "keys")[];
}

export interface Failure {
  message: string;
  line: number | null;
  stack: string | null;
}

export interface Size {
  width: number;
  height: number;
}

/** A picture in its frame, to which one that is larger has been shrunk by `scale`. */
export interface Shown extends Size {
  scale: number;
}

/** Where a picture comes from: canvases alone, canvases over the page's colour, or a screenshot of the page. */
export type Source = "canvas" | "background" | "page";

export interface Start {
  program: Program;
  /** The packs of fonts that the program names. */
  fonts: string[];
  run: RunSpec;
  /** Real seconds after which a loop that is still running counts as endless. */
  loopSeconds: number;
  /** Whether the frame is on screen, so that the picture has to be moved to its top left corner. */
  live: boolean;
}

/** The JSON form of `records.Sample`. */
export interface Sample {
  tick: number;
  pixels: string;
  hash: string;
  flat: boolean;
}

/** What to send of a picture. With neither, it is only drawn. */
export interface Wants {
  sample: boolean;
  picture: boolean;
}

export type Command =
  | { kind: "load"; library: string }
  | { kind: "start"; start: Start }
  /** Runs towards a tick, and stops short of it after so many real milliseconds. */
  | { kind: "advance"; until: number; ms: number; inputs: Input[] }
  | { kind: "capture"; wants: Wants };

/** The answer to a command. A failure may also come unasked, and ends the run. */
export interface Report {
  /** The ticks that have been run to their end. */
  tick: number;
  failure?: Failure;
  /** Whether the failure is a limit on real time, which a busy machine may be the cause of. */
  timeout?: boolean;
  sample?: Sample;
  picture?: ImageData;
  /** With "page" there is no sample and no picture, since a frame can't take a screenshot of itself. */
  source?: Source;
  /** The part of the frame that the picture fills, from its top left corner. */
  shown?: Shown;
  /** Bytes in use in a live frame's process, which it shares with the page's other frames. */
  heap?: number;
}

/** A report with a picture, as it leaves the frame. */
export interface HandedOver extends Size {
  key: string;
  report: Report;
  pixels: ArrayBuffer;
}

export const failureOf = (message: string): Failure => ({ message, line: null, stack: null });
