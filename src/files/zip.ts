import { inflateRawSync } from "node:zlib";
import { fromBufferPromise } from "yauzl";

export interface Packed {
  name: string;
  /** Unpacked, as the archive's index gives it. */
  bytes: number;
  /** Throws as soon as the file turns out larger than `bytes`. */
  unpack(): Promise<Buffer>;
}

/** The files of a zip archive. Nothing is unpacked until it is asked for, and nothing is written. */
export async function* filesInZip(zip: Buffer): AsyncGenerator<Packed> {
  const archive = await fromBufferPromise(zip, { decodeStrings: false, autoClose: false });
  for await (const entry of archive.eachEntry()) {
    const { uncompressedSize: bytes, compressedSize } = entry;
    yield {
      name: String(entry.fileName),
      bytes,
      async unpack() {
        const { fileDataStart } = await archive.readLocalFileHeaderPromise(entry, { minimal: true });
        const data = zip.subarray(fileDataStart, fileDataStart + compressedSize);
        // In one piece, which is several times quicker than the library's stream.
        const whole = { maxOutputLength: bytes || 1, chunkSize: bytes + 64 };
        return entry.compressionMethod === 0 ? data : inflateRawSync(data, whole);
      },
    };
  }
}
