import { readFileSync } from "node:fs";
import path from "node:path";
import { filesBelow, unlessDeleted } from "../files.ts";
import { indexedDbValues, lz4Frames } from "./compression.ts";
import { logContent, tableBlocks } from "./leveldb.ts";

/** The files below a folder that hold a text, plainly or compressed, relative to that folder. */
export function filesHolding(folder: string, text: string): string[] {
  const needles = encodings(text);
  const holds = (file: string): boolean => {
    const bytes = unlessDeleted(() => readFileSync(file));
    if (bytes === undefined) return false;
    return readings(file, bytes).some((reading) => needles.some((needle) => reading.includes(needle)));
  };
  return filesBelow(folder)
    .filter(holds)
    .map((file) => path.relative(folder, file))
    .sort();
}

/** V8 stores strings as Latin-1 or little-endian UTF-16, and IndexedDB its keys as big-endian UTF-16. */
function encodings(text: string): Buffer[] {
  const utf16 = (): Buffer => Buffer.from(text, "utf16le");
  return [Buffer.from(text, "utf8"), Buffer.from(text, "latin1"), utf16(), utf16().swap16()];
}

/** The file as it is, and what comes out of each layer that may be in it, from the outside in. */
function readings(file: string, bytes: Buffer): Buffer[] {
  // A log's block headers cut through its frames, and decoding those as they lie takes seconds.
  const stored = /\d\.log$/.test(file) ? [logContent(bytes)] : [bytes, ...tableBlocks(bytes)];
  const values = [...stored, ...stored.flatMap(indexedDbValues)];
  return [bytes, ...values, ...values.flatMap(lz4Frames)];
}
