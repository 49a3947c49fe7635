import {
  accessSync,
  constants,
  createReadStream,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { checkInputSize, parseJsonText } from '../model/text/jsonText';
import { InputError } from '../model/text/problems';

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of the path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  ENAMETOOLONG: 'the name is too long',
};

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function fileError(verb: 'read' | 'write', path: string, cause: unknown): Error {
  const message = messageOf(cause);
  // HDF5 reports a failed write as its call stack, with the system's words somewhere inside.
  const fromHdf5 = message.includes('HDF5-DIAG')
    ? (/error message = '([^']+)'/.exec(message)?.[1] ?? 'HDF5 failed')
    : undefined;
  const problem = FILE_PROBLEMS[(cause as NodeJS.ErrnoException).code ?? ''] ?? fromHdf5 ?? message;
  return new Error(`Cannot ${verb} ${path}: ${problem}.`, { cause });
}

/** Opens a file for a worker to read. A pipe or a device is refused first, since opening one can block. */
export function openOrdinaryFile(path: string): { descriptor: number; size: number } {
  try {
    const status = statSync(path);
    if (!status.isFile()) throw new Error('it is not an ordinary file');
    return { descriptor: openSync(path, 'r'), size: status.size };
  } catch (error) {
    throw fileError('read', path, error);
  }
}

/** Counts the bytes as they come, since a pipe has no size to check first. */
export async function readJsonFile(
  path: string,
  warnings: string[],
  checkSize = checkInputSize,
): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 }) as AsyncIterable<Buffer>) {
      checkSize((size += chunk.length), path);
      chunks.push(chunk);
    }
  } catch (error) {
    throw error instanceof InputError ? error : fileError('read', path, error);
  }
  return parseJsonText(Buffer.concat(chunks), path, warnings);
}

/** A file that is written beside its place and moved there when whole, so that a failure costs no earlier file. */
export class PendingFile {
  readonly temporaryPath: string;
  private readonly target: string;

  /** Throws at once if the file could not be written, or would replace one of `inputs`. */
  constructor(
    readonly path: string,
    inputs: readonly string[],
  ) {
    try {
      const existing = statSync(path, { throwIfNoEntry: false });
      if (path === '') throw new Error('the name is empty');
      if (existing && !existing.isFile())
        throw new Error(existing.isDirectory() ? 'it is a folder' : 'it is not an ordinary file');
      if (
        inputs
          .map((input) => statSync(input))
          .some(({ dev, ino }) => dev === existing?.dev && ino === existing.ino)
      ) {
        throw new Error('it is also an input, which would be lost');
      }
      if (existing) accessSync(path, constants.W_OK);
      this.target = existing ? realpathSync(path) : path;
      this.temporaryPath = `${this.target}.${process.pid}.part`;
      writeFileSync(this.temporaryPath, '', { flag: 'wx', mode: existing?.mode });
    } catch (error) {
      throw fileError('write', path, error);
    }
  }

  /** Does a part of the writing, and names this file if it fails. */
  async write(work: () => void | Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      throw fileError('write', this.path, error);
    }
  }

  commit(): Promise<void> {
    return this.write(() => renameSync(this.temporaryPath, this.target));
  }

  /** Does nothing after `commit`. */
  discard(): void {
    rmSync(this.temporaryPath, { force: true });
  }
}

/** @param inputs the files that it must not replace */
export async function writeWhole(
  path: string,
  inputs: readonly (string | undefined)[],
  content: string | Uint8Array,
): Promise<void> {
  const file = new PendingFile(
    path,
    inputs.filter((input) => input !== undefined),
  );
  try {
    await file.write(() => writeFileSync(file.temporaryPath, content));
    await file.commit();
  } finally {
    file.discard();
  }
}
