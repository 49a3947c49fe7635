import type { Multipart, MultipartFile } from '@fastify/multipart';
import type { FastifyRequest } from 'fastify';
import { ApiError, invalid, refusal, validate } from '../contracts/errors';
import { printable } from '../model/text/printable';
import { uploadFile, type FileNotes } from '../contracts/files';
import { hasUploadExtension, UNSUPPORTED_FILE_TYPE } from '../model/files/fileNames';
import { LIMITS } from '../model/platform/limits';
import { formatBytes } from '../model/text/bytes';
import type { BlobStore } from '../store/blobStore';
import type { UploadRoom } from './uploadRoom';

const FILE_FIELD = uploadFile.form.file;
const MAX_PARTS = 30;
const MAX_FIELD_BYTES = 32_000;

export interface Upload {
  name: string;
  path: string;
  size: number;
  notes: FileNotes;
}

function tooLarge(maxBytes: number): ApiError {
  return refusal(
    413,
    'too_large',
    `The file is larger than this server's limit of ${formatBytes(maxBytes)}.`,
  );
}

/** Whatever goes wrong while reading is the sender's fault, unlike what goes wrong while writing. */
async function* blamingSender<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  try {
    yield* items;
  } catch (error) {
    throw invalid(null, `The form could not be read: ${(error as Error).message}.`, 'parse_error');
  }
}

async function* upTo(maxBytes: number, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(maxBytes);
    yield chunk;
  }
}

function readName({ fieldname, filename = '' }: MultipartFile): string {
  if (fieldname !== FILE_FIELD)
    throw invalid(FILE_FIELD, `Send the file in the field ${FILE_FIELD}.`, 'required');
  // Browsers write these three characters of a name as escapes.
  const name = printable(filename.replace(/%(22|0A|0D)/g, decodeURIComponent)).trim();
  if (name.length > LIMITS.fileNameLength) {
    throw invalid(FILE_FIELD, `The file's name must be at most ${LIMITS.fileNameLength} characters long.`);
  }
  if (!hasUploadExtension(name))
    throw invalid(FILE_FIELD, UNSUPPORTED_FILE_TYPE.description, 'unsupported_file_type');
  return name;
}

/** Streams a multipart upload into the staging area, with its fields before or after the file. */
export async function receiveUpload(
  request: FastifyRequest,
  blobs: BlobStore,
  key: string,
  maxBytes: number,
  room: UploadRoom,
): Promise<Upload> {
  if (!request.isMultipart()) {
    throw invalid(
      FILE_FIELD,
      `Send the file as multipart/form-data, in the field ${FILE_FIELD}.`,
      'required',
    );
  }
  const declaredBytes = Number(request.headers['content-length'] ?? 0);
  if (declaredBytes > maxBytes + MAX_PARTS * MAX_FIELD_BYTES) throw tooLarge(maxBytes);
  await room.require(declaredBytes);
  // The parser would wait for ever on a request that closed before it began to listen.
  if (request.raw.destroyed) throw invalid(null, 'The upload was aborted.');

  const limits = { fileSize: Infinity, parts: MAX_PARTS, fieldSize: MAX_FIELD_BYTES };
  const fields = new Map<string, unknown>();
  let file: Omit<Upload, 'notes'> | undefined;
  for await (const part of blamingSender<Multipart>(request.parts({ limits, preservePath: true }))) {
    if (part.type === 'field') {
      fields.set(part.fieldname, part.value);
    } else if (file) {
      throw invalid(FILE_FIELD, 'Upload one file at a time.');
    } else {
      const name = readName(part);
      const chunks = room.whileFitting(upTo(maxBytes, blamingSender<Uint8Array>(part.file)));
      file = { name, ...(await blobs.stage(key, chunks)) };
    }
  }
  if (!file) throw invalid(FILE_FIELD, 'A file is required.', 'required');
  return { ...file, notes: validate(uploadFile.form.fields, Object.fromEntries(fields)) };
}
