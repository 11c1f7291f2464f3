// The picture, where the canvases show all of it. The sketch can't alter it by patching built-ins, because
// nothing here calls one that it can reach.
import { SIDE, type Size, type Source } from "../protocol";
import { apply, max, min, round, tamperProof, then, unbound, wrap } from "./natives";
import { bytesOf, isOpaque } from "./sample";
import { columns, type Layer, rows, type Scene } from "./scene";

/** A larger picture is scaled down to this, so that reading it doesn't exhaust the memory. */
const MAX_SIDE = 4096;

/** It gets no picture when only the browser can paint one. */
type Callback = (source: Source, picture?: ImageData) => void;

const composite = tamperProof(new OffscreenCanvas(SIDE, SIDE));
const context2d = tamperProof(
  composite.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D,
);
/** Whether the browser has asked for the format. An older one ignores it, and would swap red and blue. */
let converts = false;
/** Options that inherit nothing, for all calls that read pixels. */
const READ_OPTIONS = Object.setPrototypeOf(
  {
    colorSpace: "srgb",
    timestamp: 0,
    get format() {
      converts = true;
      return "RGBA";
    },
  },
  null,
);
/** The 2D canvases that can be read as they are. */
const readable = tamperProof(new WeakSet<object>());
/** The canvases that their page has been seen to show through. */
const clear = tamperProof(new WeakSet<object>());
/** Reused by each direct read, until it is handed over to the host. */
let buffer: (Size & { picture: ImageData }) | undefined;

const { ImageData, VideoFrame } = window;
// Only the renderer's browser needs these.
const copyTo = unbound(VideoFrame?.prototype ?? {}, "copyTo");
const release = unbound(VideoFrame?.prototype ?? {}, "close");

/** A live canvas is left on the graphics card, and reading it directly would take it off. */
export function installContexts(live: boolean): void {
  wrap(HTMLCanvasElement.prototype, "getContext", (native, self, [kind, options]) => {
    const direct = kind === "2d" && !live;
    // Otherwise a WebGL canvas is wiped whenever it has been shown.
    const context = apply(native, self, [
      kind,
      { ...options, preserveDrawingBuffer: true, ...(direct && { willReadFrequently: true }) },
    ]);
    if (direct && context) readable.add(self);
    return context;
  });
}

/** Unlike getImageData, a video frame fills memory that is already there, which is four times as fast. */
function readDirectly(scene: Scene, canvas: HTMLCanvasElement, size: Size, callback: Callback): void {
  const { width, height } = size;
  if (buffer?.width !== width || buffer.height !== height || bytesOf(buffer.picture)[0] === undefined) {
    buffer = { width, height, picture: new ImageData(width, height, READ_OPTIONS) };
  }
  const { picture } = buffer;
  const frame = new VideoFrame(canvas, READ_OPTIONS);
  const end = (copied: boolean) => () => {
    release(frame);
    if (copied && converts && isOpaque(picture)) return callback("canvas", picture);
    readable.delete(canvas);
    capture(scene, callback);
  };
  then(copyTo(frame, bytesOf(picture), READ_OPTIONS), end(true), end(false));
}

/** The picture goes to a callback, since the sketch could tamper with a promise or a generator. */
export function capture(scene: Scene, callback: Callback): void {
  const { box, layers, backdrop, patterned, needsPage } = scene;
  if (needsPage) return void callback("page");
  // A canvas alone is taken pixel for pixel, whatever size the page gives it.
  const only = layers.length === 1 ? layers[0]?.canvas : undefined;
  const full: Size = only ? { width: columns(only), height: rows(only) } : box;
  const scale = min(1, MAX_SIDE / max(full.width, full.height));
  const size = { width: max(1, round(full.width * scale)), height: max(1, round(full.height * scale)) };
  if (only && scale === 1 && readable.has(only)) return void readDirectly(scene, only, size, callback);
  if (patterned || (backdrop.length && only && !clear.has(only))) {
    const picture = compose(scene, size, false);
    if (isOpaque(picture)) return void callback("canvas", picture);
    if (patterned) return void callback("page");
    if (only) clear.add(only);
  }
  callback(backdrop.length ? "background" : "canvas", compose(scene, size, true));
}

function compose(
  { box, layers, backdrop }: Scene,
  { width, height }: Size,
  withBackdrop: boolean,
): ImageData {
  if (composite.width !== width) composite.width = width;
  if (composite.height !== height) composite.height = height;
  const fill = (colour: string) => {
    context2d.fillStyle = colour;
    context2d.fillRect(0, 0, width, height);
  };
  context2d.save();
  context2d.imageSmoothingQuality = "high";
  if (withBackdrop) {
    fill("#fff");
    backdrop.forEach(fill);
  } else context2d.clearRect(0, 0, width, height);
  if (layers.length === 1) context2d.drawImage((layers[0] as Layer).canvas, 0, 0, width, height);
  else {
    context2d.scale(width / box.width, height / box.height);
    layers.forEach((layer) => {
      context2d.drawImage(layer.canvas, layer.x - box.x, layer.y - box.y, layer.width, layer.height);
    });
  }
  context2d.restore();
  return context2d.getImageData(0, 0, width, height, READ_OPTIONS);
}

/** Makes the browser carry out what has been drawn on the canvases so far, which it puts off until they are read. */
export function flush({ layers }: Scene): void {
  layers.forEach(({ canvas }) => void context2d.drawImage(canvas, 0, 0, 1, 1, 0, 0, 1, 1));
  context2d.getImageData(0, 0, 1, 1, READ_OPTIONS);
}
