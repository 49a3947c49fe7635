/** The database or the file store does not answer. The same call may work later. */
export class Unavailable extends Error {
  override name = 'Unavailable';

  constructor(what: string, cause: unknown) {
    const { message, code } = cause as NodeJS.ErrnoException;
    // Trying a host's several addresses fails with no message.
    super(`${what} does not answer (${message || code}).`, { cause });
  }
}

function hasCode(error: unknown, codes: string[]): boolean {
  return codes.includes(String((error as { code?: unknown } | null)?.code));
}

export function isDiskFull(error: unknown): boolean {
  return hasCode(error, ['ENOSPC', 'EDQUOT', 'EFBIG', 'SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE', '53100']);
}

export function isDuplicate(error: unknown): boolean {
  return hasCode(error, ['SQLITE_CONSTRAINT_UNIQUE', '23505']);
}

/** The row that a new one belongs to was deleted a moment ago. */
export function isParentGone(error: unknown): boolean {
  return hasCode(error, ['SQLITE_CONSTRAINT_FOREIGNKEY', '23503']);
}

/** Another process holds SQLite's lock. */
export function isBusy(error: unknown): boolean {
  return hasCode(error, ['SQLITE_BUSY', 'SQLITE_BUSY_RECOVERY', 'SQLITE_BUSY_SNAPSHOT']);
}

export function isDeadlock(error: unknown): boolean {
  return hasCode(error, ['40P01']);
}

export function isMissingFile(error: unknown): boolean {
  return hasCode(error, ['ENOENT']);
}
