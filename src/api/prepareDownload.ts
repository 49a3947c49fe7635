import type { Readable } from 'node:stream';
import { create as contentDisposition } from 'content-disposition';
import type { FastifyReply, FastifyRequest } from 'fastify';
import parseRange from 'range-parser';
import { refusal } from '../contracts/errors';
import type { BlobStore } from '../store/blobStore';
import type { FileRow } from '../store/files';

/** The one range asked for. HTTP lets a server answer anything else with the whole file. */
function requestedRange(
  { headers }: FastifyRequest,
  size: number,
  etag: string,
): parseRange.Range | undefined {
  if (!headers.range?.startsWith('bytes=') || (headers['if-range'] ?? etag) !== etag) return undefined;
  // More last bytes than the file has means all of it, where the parser would find none.
  const range = headers.range.replace(
    /^bytes=-(\d+)$/,
    (_, count) => `bytes=-${Math.min(Number(count), size)}`,
  );
  const ranges = parseRange(size, range, { combine: true });
  if (ranges === -1) {
    const detail = `The range lies outside the file, which has ${size} bytes.`;
    throw refusal(416, 'range_not_satisfiable', detail, { 'content-range': `bytes */${size}` });
  }
  return ranges !== -2 && ranges.length === 1 ? ranges[0] : undefined;
}

/** Sets the headers of a download and returns its body. */
export async function prepareDownload(
  request: FastifyRequest,
  reply: FastifyReply,
  blobs: BlobStore,
  file: FileRow,
): Promise<Readable> {
  const size = Number(file.size);
  const etag = `"${file.blob_key}"`;
  const range = requestedRange(request, size, etag);
  // Fastify reads a stream to its end even where it sends only the headers.
  const body = await blobs.read(file.blob_key, request.method === 'HEAD' ? { start: 0, end: 0 } : range);
  reply.headers({
    'accept-ranges': 'bytes',
    'content-type': 'application/x-hdf5',
    'content-length': range ? range.end - range.start + 1 : size,
    // A careless client would take a slash for a folder.
    'content-disposition': contentDisposition(file.name.replace(/[/\\]/g, '_')),
    etag,
  });
  if (range) reply.code(206).header('content-range', `bytes ${range.start}-${range.end}/${size}`);
  return body;
}
