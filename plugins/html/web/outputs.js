// The output of tests, unpacked block by block from what outputs.c wrote.
import { unpack } from "../../common/web/unpack.js";

/** Characters of output that stay unpacked, for quick searches. */
const CACHE_LIMIT = 64 << 20;
/** Of a huge text, this many blocks are shown at each end: 8 MiB. */
const SHOWN_BLOCKS = 16;
export const COLOUR_SEQUENCE = /\x1b\[([\d;:]*)m/g;

/** @param {string} text */
export function withoutColour(text) {
  return text.replace(COLOUR_SEQUENCE, "");
}

/** @typedef {{text: string, whole: () => Promise<Blob>}} Output */
/** @typedef {{holder: Element, firstText: number, pieces?: Promise<string[]>}} Block */

/** @type {Block[]} */
const blocks = [...document.querySelectorAll("script[id^=output-]")].map((holder) => ({
  holder,
  firstText: Number(holder.id.split("-").at(-1)),
}));
let cachedSize = 0;

/**
 * The block's part of each text, from `firstText` on.
 * @param {Block} block
 */
function piecesOf(block) {
  return (block.pieces ??= unpack(block.holder).then((text) => {
    if (cachedSize < CACHE_LIMIT) cachedSize += text.length;
    else block.pieces = undefined;
    return text.split("\0");
  }));
}

/**
 * A text to show, which is its head and tail if it is huge, and the way to get all of it.
 * @param {number} number
 * @returns {Promise<Output>}
 */
export async function readOutput(number) {
  const holding = blocks.filter(
    (block, i) => block.firstText <= number && number <= (blocks[i + 1]?.firstText ?? number),
  );
  const pieceOf = async (/** @type {Block} */ block) =>
    (await piecesOf(block))[number - block.firstText];
  const pieces =
    holding.length <= 2 * SHOWN_BLOCKS
      ? holding.map(pieceOf)
      : [
          ...holding.slice(0, SHOWN_BLOCKS).map(pieceOf),
          "[... too long to show: Save gives all of it ...]\n",
          ...holding.slice(-SHOWN_BLOCKS).map(pieceOf),
        ];
  const whole = async () => {
    const parts = [];
    for (const block of holding)
      parts.push(new Blob([withoutColour((await pieceOf(block)) ?? "")]));
    return new Blob(parts, { type: "text/plain" });
  };
  return { text: (await Promise.all(pieces)).join(""), whole };
}

/** Yields each block's first text number and pieces. */
export async function* allOutput() {
  for (const block of blocks) yield { firstText: block.firstText, pieces: await piecesOf(block) };
}

/** Unpacks what the cache can hold, ahead of the first search. */
export async function prepareOutput() {
  for (const block of blocks) if (cachedSize < CACHE_LIMIT) await piecesOf(block);
}
