// The two ways to the host. A port takes all messages but full pictures, which it would copy several times. Those are
// handed over through the host's window. A sketch can post there too, so they carry a key that it can't read.
import type { HandedOver, Report } from "../protocol";
import { type Loose, tamperProof } from "./natives";
import { bufferOf, bytesOf, heightOf, widthOf } from "./sample";

const host = parent;
const channel = new MessageChannel();
const key = crypto.getRandomValues(new Uint32Array(4)).join();
const { iterator } = Symbol;

export const port = tamperProof(channel.port1);

export function connect(): void {
  host.postMessage(key, "*", [channel.port2]);
}

/** A list of one. The browser would read an array through an iterator that the sketch can patch. */
function alone(value: Transferable): Loose {
  let calls = 0;
  return { [iterator]: () => ({ next: () => ({ value, done: calls++ > 0 }) }) };
}

/** The picture is empty afterwards. */
export function handOver(report: Report, picture: ImageData): void {
  const pixels = bufferOf(bytesOf(picture));
  const message: HandedOver = { key, report, pixels, width: widthOf(picture), height: heightOf(picture) };
  host.postMessage(message, "*", alone(pixels));
}
