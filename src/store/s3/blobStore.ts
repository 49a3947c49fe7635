import { randomUUID } from 'node:crypto';
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import {
  AbortMultipartUploadCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  HeadBucketCommand,
  ListMultipartUploadsCommand,
  PutObjectCommand,
} from '@aws-sdk/client-s3';
import { stagingFolder, type BlobStore } from '../blobStore';
import { isMissingFile } from '../failures';
import type { S3Settings } from '../storeSettings';
import { HOUR } from '../time';
import { rethrow, s3Client, statusOf } from './client';
import { uploadFile } from './upload';
import { watched } from './watched';

/** A restore writes without claims, so what is younger than this may still be wanted. */
const SCRAP_AGE_MS = 6 * HOUR;

const REFUSALS: Record<number, string> = {
  301: 'The bucket is in another region. Check S3_ENDPOINT and S3_REGION.',
  400: 'The request was not understood. Check S3_ENDPOINT and S3_REGION.',
  403: 'Access is denied. Check S3_ACCESS_KEY_ID and S3_SECRET_ACCESS_KEY, and that they may read, write and delete.',
  404: 'There is no such bucket. Create it, or check S3_BUCKET.',
};

/** Blobs are staged in `DATA_DIR`, where they can be checked, and kept in the bucket under `files/`. */
export async function s3BlobStore(settings: S3Settings): Promise<BlobStore> {
  const { folder, ...staging } = await stagingFolder(settings.DATA_DIR);
  const client = s3Client(settings);
  const Bucket = settings.S3_BUCKET;
  const Prefix = [...(settings.S3_PREFIX ?? '').split('/').filter(Boolean), 'files/'].join('/');
  const object = (key: string): { Bucket: string; Key: string } => ({ Bucket, Key: Prefix + key });

  try {
    await client.send(new HeadBucketCommand({ Bucket }));
    const trial = { Bucket, Key: Prefix.replace(/files\/$/, `trial-${randomUUID()}`) };
    await client.send(new PutObjectCommand({ ...trial, Body: 'May be deleted.' }));
    await client.send(new DeleteObjectCommand(trial));
  } catch (error) {
    const refusal = REFUSALS[statusOf(error) ?? 0];
    throw refusal ? new Error(refusal) : rethrow(error);
  }

  /** SeaweedFS does not tell when an upload began. */
  let firstSeen = new Map<string | undefined, Date>();

  return {
    ...staging,

    async keep(key, unwanted) {
      const path = join(folder, key);
      await uploadFile(client, object(key), path, unwanted).catch(rethrow);
      await rm(path);
    },

    async ping() {
      await staging.freeBytes();
      await client.send(new HeadBucketCommand({ Bucket })).catch(rethrow);
    },

    async read(key, range) {
      const Range = range && `bytes=${range.start}-${range.end}`;
      const { Body } = await client.send(new GetObjectCommand({ ...object(key), Range })).catch(rethrow);
      return watched(Body as Readable);
    },

    async remove(key) {
      await rm(join(folder, key), { force: true });
      await client.send(new DeleteObjectCommand(object(key))).catch(rethrow);
    },

    async removeScraps(isClaimed) {
      const isScrap = async (key: string, touched: Date | undefined): Promise<boolean> =>
        Date.now() - Number(touched) > SCRAP_AGE_MS && !(await isClaimed(key));
      for (const key of await readdir(folder)) {
        const found = await stat(join(folder, key)).catch((error: unknown) => {
          if (!isMissingFile(error)) throw error;
        });
        if (await isScrap(key, found?.mtime)) await rm(join(folder, key), { force: true });
      }
      const { Uploads = [] } = await client
        .send(new ListMultipartUploadsCommand({ Bucket, Prefix }))
        .catch(rethrow);
      firstSeen = new Map(Uploads.map(({ UploadId }) => [UploadId, firstSeen.get(UploadId) ?? new Date()]));
      for (const { Key = '', UploadId, Initiated = firstSeen.get(UploadId) } of Uploads) {
        if (!Key.startsWith(Prefix) || !(await isScrap(Key.slice(Prefix.length), Initiated))) continue;
        await client.send(new AbortMultipartUploadCommand({ Bucket, Key, UploadId })).catch(rethrow);
      }
    },
  };
}
