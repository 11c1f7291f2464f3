// Picture to sample. Only indexing and captured built-ins touch the pixels, so the sketch has no way in.
import type { Sample } from "../protocol";
import { apply, imul, max, min, String, slice, unbound } from "./natives";

const CELLS = 48;

const { Uint8Array, Uint32Array } = window;
const { fromCharCode } = String;
const base64 = btoa.bind(window);
const digits = unbound(Number.prototype, "toString");
export const bytesOf = unbound(ImageData.prototype, "data");
export const widthOf = unbound(ImageData.prototype, "width");
export const heightOf = unbound(ImageData.prototype, "height");
export const bufferOf = unbound(Object.getPrototypeOf(Uint8Array.prototype), "buffer");
/** With a length of its own, since `apply` would ask the prototype. */
const cells = Object.defineProperty(new Uint8Array(CELLS * CELLS * 3), "length", {
  value: CELLS * CELLS * 3,
});

/** 48 x 48 RGB. A pixel on the border of two cells counts in each by its share, in exact whole numbers. */
function average(pixels: Uint32Array, width: number, height: number): string {
  const area = width * height;
  for (let cy = 0, at = 0; cy < CELLS; cy++) {
    // Positions are in 48ths of a pixel.
    const top = cy * height;
    const bottom = top + height;
    for (let left = 0; left < CELLS * width; left += width) {
      const first = (left / CELLS) | 0;
      const last = ((left + width - 1) / CELLS) | 0;
      const before = left - first * CELLS;
      const after = (last + 1) * CELLS - left - width;
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let y = (top / CELLS) | 0; y * CELLS < bottom; y++) {
        const start = y * width + first;
        const end = y * width + last;
        // Red and blue are summed at once, in the two halves of one number.
        let both = 0;
        let greens = 0;
        for (let i = start; i <= end; i++) {
          const pixel = pixels[i] as number;
          both = (both + (pixel & 0xff00ff)) | 0;
          greens = (greens + ((pixel >> 8) & 255)) | 0;
        }
        const a = pixels[start] as number;
        const z = pixels[end] as number;
        const share = min(bottom, (y + 1) * CELLS) - max(top, y * CELLS);
        red += share * ((both & 0xffff) * CELLS - (a & 255) * before - (z & 255) * after);
        green += share * (greens * CELLS - ((a >> 8) & 255) * before - ((z >> 8) & 255) * after);
        blue += share * ((both >>> 16) * CELLS - ((a >> 16) & 255) * before - ((z >> 16) & 255) * after);
      }
      cells[at++] = red / area + 0.5;
      cells[at++] = green / area + 0.5;
      cells[at++] = blue / area + 0.5;
    }
  }
  return base64(apply(fromCharCode, String, cells));
}

function isFlat(pixels: Uint32Array, count: number): boolean {
  for (let i = 1; i < count; i++) if (pixels[i] !== pixels[0]) return false;
  return true;
}

const hex = (word: number) => slice(digits(2 ** 32 + (word >>> 0), 16), 1);

/**
 * 64 bits that tell pictures apart, at a fifth of the cost of SHA-256. Each step can be undone, so a change
 * in one pixel always shows. Replay files hold these hashes: the function must never change.
 */
function digest(pixels: Uint32Array, width: number, height: number): string {
  const count = width * height;
  let a = imul(width, 0x9e3779b1);
  let b = imul(height, 0x85ebca77);
  for (let i = 0; i < count; i += 2) {
    const left = imul(a ^ (pixels[i] as number), 0x9e3779b1);
    const right = imul(b ^ (i + 1 < count ? (pixels[i + 1] as number) : 0), 0x85ebca77);
    a = (((left << 13) | (left >>> 19)) + right) | 0;
    b = ((right << 17) | (right >>> 15)) ^ a;
  }
  return hex(a) + hex(b);
}

const pixelsOf = (picture: ImageData) => new Uint32Array(bufferOf(bytesOf(picture)));

export function isOpaque(picture: ImageData): boolean {
  const pixels = pixelsOf(picture);
  let shared = -1;
  const pair = (at: number) => (pixels[at] as number) & (pixels[at + 1] as number);
  let i = widthOf(picture) * heightOf(picture);
  // Looping costs more than comparing.
  for (; i >= 8; i -= 8) shared &= pair(i - 8) & pair(i - 6) & pair(i - 4) & pair(i - 2);
  while (i--) shared &= pixels[i] as number;
  return shared >>> 24 === 255;
}

export function sample(tick: number, picture: ImageData): Sample {
  const pixels = pixelsOf(picture);
  const width = widthOf(picture);
  const height = heightOf(picture);
  return {
    tick,
    pixels: average(pixels, width, height),
    hash: digest(pixels, width, height),
    flat: isFlat(pixels, width * height),
  };
}
