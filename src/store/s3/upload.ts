import { open } from 'node:fs/promises';
import {
  AbortMultipartUploadCommand,
  CompleteMultipartUploadCommand,
  CreateMultipartUploadCommand,
  PutObjectCommand,
  UploadPartCommand,
  type CompletedPart,
  type S3Client,
} from '@aws-sdk/client-s3';

/** S3's limits: a part has at least 5 MiB, and an object at most 10,000 parts. */
const MIN_PART_BYTES = 5 * 2 ** 20;
const MAX_PARTS = 10_000;
const PARTS_AT_ONCE = 3;

/** Each sender fills one buffer again and again. The SDK's own uploader makes two new ones for every part. */
export async function uploadFile(
  client: S3Client,
  object: { Bucket: string; Key: string },
  path: string,
  unwanted?: AbortSignal,
): Promise<void> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    if (size <= MIN_PART_BYTES) {
      await client.send(new PutObjectCommand({ ...object, Body: await file.readFile() }));
      return;
    }
    const partBytes = Math.max(MIN_PART_BYTES, Math.ceil(size / MAX_PARTS));
    const { UploadId } = await client.send(new CreateMultipartUploadCommand(object));
    const upload = { ...object, UploadId };
    const Parts: CompletedPart[] = [];
    const failed = new AbortController();
    let begun = 0;

    async function sendParts(): Promise<void> {
      const buffer = Buffer.allocUnsafe(partBytes);
      while (begun * partBytes < size && !failed.signal.aborted) {
        unwanted?.throwIfAborted();
        const start = begun * partBytes;
        const PartNumber = ++begun;
        const Body = buffer.subarray(0, size - start);
        const { bytesRead } = await file.read(Body, 0, Body.length, start);
        if (bytesRead < Body.length) throw new Error(`Only a part of ${path} could be read.`);
        const { ETag } = await client.send(new UploadPartCommand({ ...upload, PartNumber, Body }));
        Parts[PartNumber - 1] = { PartNumber, ETag };
      }
    }

    try {
      await Promise.all(
        Array.from({ length: PARTS_AT_ONCE }, () => sendParts().catch((error) => failed.abort(error))),
      );
      failed.signal.throwIfAborted();
      await client.send(new CompleteMultipartUploadCommand({ ...upload, MultipartUpload: { Parts } }));
    } catch (error) {
      // Should this fail too, the parts go as scraps.
      await client.send(new AbortMultipartUploadCommand(upload)).catch(() => {});
      throw error;
    }
  } finally {
    await file.close();
  }
}
