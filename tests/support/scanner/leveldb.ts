// Unpacks LevelDB's files. A LevelDB library would show only live entries, and the deleted ones matter here.
import { unsnappy } from "./compression.ts";

const LOG_BLOCK_SIZE = 32_768;
const LOG_HEADER_SIZE = 7;
const TABLE_FOOTER_SIZE = 48;
const TABLE_MAGIC = Buffer.from("57fb808b247547db", "hex");
const SNAPPY_BLOCK = 1;

/** A log without the header at the start of each block, which may stand in the middle of a value. */
export function logContent(log: Buffer): Buffer {
  const parts: Buffer[] = [];
  for (let at = 0; at < log.length; at += LOG_BLOCK_SIZE) {
    parts.push(log.subarray(at + LOG_HEADER_SIZE, at + LOG_BLOCK_SIZE));
  }
  return Buffer.concat(parts);
}

/** The index and data blocks of a table, decompressed. Any other file has none. */
export function tableBlocks(table: Buffer): Buffer[] {
  if (!table.subarray(-TABLE_MAGIC.length).equals(TABLE_MAGIC)) return [];
  const footer = new Reader(table.subarray(-TABLE_FOOTER_SIZE));
  const [, index] = [readBlock(table, footer), readBlock(table, footer)];

  const restartCount = index.readUInt32LE(index.length - 4);
  const entries = new Reader(index.subarray(0, index.length - 4 * (restartCount + 1)));
  const blocks = [index];
  while (!entries.atEnd()) {
    const [, keyLength] = [entries.varint(), entries.varint(), entries.varint()];
    entries.skip(keyLength);
    blocks.push(readBlock(table, entries));
  }
  return blocks;
}

/** Reads a block's offset and size from `handle`. The byte after a block names its compression. */
function readBlock(table: Buffer, handle: Reader): Buffer {
  const start = handle.varint();
  const end = start + handle.varint();
  const block = table.subarray(start, end);
  return table[end] === SNAPPY_BLOCK ? unsnappy(block) : block;
}

class Reader {
  private at = 0;

  constructor(private readonly bytes: Buffer) {}

  atEnd(): boolean {
    return this.at >= this.bytes.length;
  }

  skip(count: number): void {
    this.at += count;
  }

  varint(): number {
    const byte = this.bytes.readUInt8(this.at++);
    return byte < 0x80 ? byte : (byte & 0x7f) + 0x80 * this.varint();
  }
}
