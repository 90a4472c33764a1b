// One layout's recorded frames, fetched a chunk at a time.
import { load } from "./page.js";

const CHUNKS_KEPT_OPEN = 24;

export class Film {
  /** @type {Map<number, Promise<string>>} */
  #packed = new Map();
  /** @type {Map<number, Promise<Picture[]>>} */
  #open = new Map();
  #fetchingAll = false;

  /**
   * @param {string} url
   * @param {number} chunk how many frames a file holds
   * @param {number} length how many there are in all
   */
  constructor(url, chunk, length) {
    this.url = url;
    this.chunk = chunk;
    this.length = length;
  }

  /** @param {number} index */
  async frame(index) {
    const number = Math.floor(index / this.chunk);
    const frames = this.#open.get(number) ?? this.#fetch(number).then(unpack);
    // A map keeps its order, so its first key is the chunk that was wanted longest ago.
    this.#open.delete(number);
    this.#open.set(number, frames);
    if (this.#open.size > CHUNKS_KEPT_OPEN) this.#open.delete([...this.#open.keys()][0]);
    return (await frames)[index % this.chunk];
  }

  /** One file at a time, so that a frame which is wanted now never waits behind many. */
  async fetchAll() {
    if (this.#fetchingAll) return;
    this.#fetchingAll = true;
    for (let number = 0; number * this.chunk < this.length; number++)
      await this.#fetch(number).catch(() => {});
  }

  /** @param {number} number */
  #fetch(number) {
    const packed =
      this.#packed.get(number) ??
      load(`${this.url}/${number}.js`).catch((error) => {
        this.#packed.delete(number); // so that the next move tries again
        this.#open.delete(number);
        throw error;
      });
    this.#packed.set(number, packed);
    return packed;
  }
}

/**
 * @param {string} base64
 * @returns {Promise<Picture[]>}
 */
function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
