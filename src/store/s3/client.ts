import { S3Client, S3ServiceException } from '@aws-sdk/client-s3';
import { Unavailable } from '../failures';
import type { S3Settings } from '../storeSettings';
import { MINUTE } from '../time';

const CONNECT_MS = 10_000;
/** Until a reply begins, which includes sending a part or joining all of them. */
const ANSWER_MS = 5 * MINUTE;

/** Everything is given, so that the client looks for no address, key or mode in this machine's surroundings. */
export function s3Client(settings: S3Settings): S3Client {
  // Its notice about later releases would break the log's JSON lines.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  // A slow download holds its connection, and must keep nobody else waiting.
  const agent = { keepAlive: true, maxSockets: Infinity };
  return new S3Client({
    endpoint: settings.S3_ENDPOINT,
    credentials: { accessKeyId: settings.S3_ACCESS_KEY_ID, secretAccessKey: settings.S3_SECRET_ACCESS_KEY },
    region: settings.S3_REGION ?? 'us-east-1',
    forcePathStyle: true,
    defaultsMode: 'standard',
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
    // Many stores know none of the newer checksums. The signature already covers each body's SHA-256.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: {
      httpAgent: agent,
      httpsAgent: agent,
      connectionTimeout: CONNECT_MS,
      requestTimeout: ANSWER_MS,
      throwOnRequestTimeout: true,
      // For the replies that the client reads itself. An object's bytes are watched more closely.
      socketTimeout: ANSWER_MS,
    },
  });
}

export function statusOf(error: unknown): number | undefined {
  return (error as Partial<S3ServiceException>).$metadata?.httpStatusCode;
}

/** Throws a failure of the client as one that `failures.ts` knows. */
export function rethrow(error: unknown): never {
  const { name, message } = error as Error;
  const status = statusOf(error);
  if (name === 'NoSuchKey') throw Object.assign(new Error(message), { code: 'ENOENT' });
  if (status === 507 || name === 'QuotaExceeded') throw Object.assign(new Error(message), { code: 'EDQUOT' });
  // Only what the client has tried to send has metadata.
  const wasSent = '$metadata' in (error as object);
  if (wasSent && (!status || status >= 500 || status === 429)) throw new Unavailable('The file store', error);
  throw error;
}
