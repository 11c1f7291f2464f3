// Full-size frames on their way to `Inbox` in inbox.py. Moving bytes costs more than comparing them, so each frame
// goes as the blocks of pixels that differ from the one before: its tick, height, width and number of blocks, then
// those blocks, and then their places, all as 32-bit words.

const BLOCK = 32;
const HEAD = 4;
/** So many words end a batch, which keeps the memory flat on both sides. Smaller posts cost more for each word. */
const BATCH_WORDS = 4e6;

let path: string;
let previous: Int32Array | undefined;
let words = new Int32Array();
let used = 0;

export function postTo(inbox: string): void {
  path = inbox;
}

export const isFull = () => used >= BATCH_WORDS;

function changedBlocks(pixels: Int32Array, before?: Int32Array): number[] {
  const changed = [];
  for (let start = 0; start < pixels.length; start += BLOCK) {
    const end = Math.min(start + BLOCK, pixels.length);
    let at = start;
    if (before) while (at < end && pixels[at] === before[at]) at++;
    if (at < end) changed.push(start / BLOCK);
  }
  return changed;
}

export function put(tick: number, { width, height, data }: ImageData): void {
  const pixels = new Int32Array(data.buffer);
  const changed = changedBlocks(pixels, previous?.length === pixels.length ? previous : undefined);
  previous = pixels;
  const size = HEAD + changed.length * (BLOCK + 1);
  if (used + size > words.length) {
    const larger = new Int32Array(Math.max(used, BATCH_WORDS) + size);
    larger.set(words.subarray(0, used));
    words = larger;
  }
  words.set([tick, height, width, changed.length], used);
  // Neighbouring blocks are copied at once.
  for (let first = 0, next = 1; first < changed.length; first = next++) {
    const block = changed[first] as number;
    while (changed[next] === block + next - first) next++;
    words.set(pixels.subarray(block * BLOCK, (block + next - first) * BLOCK), used + HEAD + first * BLOCK);
  }
  words.set(changed, used + size - changed.length);
  used += size;
}

/** Resolves once all frames have arrived. */
export async function endBatch(): Promise<void> {
  if (!used) return;
  // Any other kind of body is also shown to Playwright, as text.
  const body = new Blob([words.subarray(0, used)]);
  used = 0;
  const { ok, status } = await fetch(path, { method: "POST", body });
  if (!ok) throw new Error(`its frames were refused with status ${status}`);
}

/** One of the files that `Inbox` offers in return. */
export const get = (name: string) => fetch(`${path}/${name}`, { cache: "no-store" });
