function hasCode(error: unknown, codes: string[]): boolean {
  return codes.includes(String((error as { code?: unknown } | null)?.code));
}

export function isDiskFull(error: unknown): boolean {
  return hasCode(error, ['ENOSPC', 'EDQUOT', 'EFBIG', 'SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE']);
}

export function isDuplicate(error: unknown): boolean {
  return hasCode(error, ['SQLITE_CONSTRAINT_UNIQUE']);
}

/** The row that a new one belongs to was deleted a moment ago. */
export function isParentGone(error: unknown): boolean {
  return hasCode(error, ['SQLITE_CONSTRAINT_FOREIGNKEY']);
}

export function isMissingFile(error: unknown): boolean {
  return hasCode(error, ['ENOENT']);
}
