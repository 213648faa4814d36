declare module "snappyjs/snappy_decompressor.js" {
  export class SnappyDecompressor {
    constructor(compressed: Uint8Array);
    /** Negative if the header is invalid. */
    readUncompressedLength(): number;
    uncompressToBuffer(output: Uint8Array): boolean;
  }
}
