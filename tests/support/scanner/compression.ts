// Finds compressed data at any offset. What is cut off is read as far as it goes.
import lz4 from "lz4js";
import { SnappyDecompressor } from "snappyjs/snappy_decompressor.js";

const LZ4_MAGIC = Buffer.from([0x04, 0x22, 0x4d, 0x18]);
const LZ4_BLOCK_CHECKSUMS = 0x10;
const LZ4_CONTENT_SIZE = 0x08;
const LZ4_END_MARK = Buffer.alloc(4);
const INDEXED_DB_SNAPPY_MARK = Buffer.from([0xff, 0x11, 0x02]);
/** Snappy writes at most 64 bytes for every 3 that it reads. */
const SNAPPY_MAX_RATIO = 22;

/** The content of each LZ4 frame: the compression of the product's store. */
export function lz4Frames(bytes: Buffer): Buffer[] {
  return tails(bytes, LZ4_MAGIC).flatMap((frame) => {
    const [flags, blockSize] = frame.subarray(LZ4_MAGIC.length);
    const isFrame = flags >> 6 === 1 && (blockSize & 0xcf) === 0x40;
    if (!isFrame) return [];
    if (flags & LZ4_BLOCK_CHECKSUMS) throw new Error("lz4js misreads block checksums, so the scan would be blind");
    return [Buffer.from(lz4.decompress(withinBounds(frame, flags, blockSize)))];
  });
}

/** A database's page header may stand where a block's length should. Taken as one, it costs minutes and gigabytes. */
function withinBounds(frame: Buffer, flags: number, blockSize: number): Buffer {
  const longestBlock = 1 << (8 + 2 * (blockSize >> 4));
  for (let at = flags & LZ4_CONTENT_SIZE ? 15 : 7; at + 4 <= frame.length; ) {
    const length = frame.readUInt32LE(at) & 0x7fffffff;
    if (length === 0 || length > longestBlock) return Buffer.concat([frame.subarray(0, at), LZ4_END_MARK]);
    at += 4 + length;
  }
  return frame;
}

/** Chromium compresses large IndexedDB values itself. */
export function indexedDbValues(bytes: Buffer): Buffer[] {
  return tails(bytes, INDEXED_DB_SNAPPY_MARK).map((value) => unsnappy(value.subarray(INDEXED_DB_SNAPPY_MARK.length)));
}

/** Unlike the library's `uncompress`, this keeps the output when other bytes follow the stream. */
export function unsnappy(bytes: Buffer): Buffer {
  const decompressor = new SnappyDecompressor(bytes);
  const length = decompressor.readUncompressedLength();
  if (length <= 0) return Buffer.alloc(0);
  const output = Buffer.alloc(Math.min(length, bytes.length * SNAPPY_MAX_RATIO));
  decompressor.uncompressToBuffer(output);
  return output;
}

/** The rest of the bytes from each place where the mark stands. */
function tails(bytes: Buffer, mark: Buffer): Buffer[] {
  const found: Buffer[] = [];
  for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at + 1)) found.push(bytes.subarray(at));
  return found;
}
