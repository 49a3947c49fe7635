/** docs/reading-files.md lists these. */
export const READ_LIMITS = {
  /** Values that one read returns: 256 MB. */
  values: 2 ** 25,
  /** Stored bytes of one read, and of one chunk, which has to be unpacked whole. */
  bytes: 2 ** 28,
  /** Values of one summary, which is made a tile at a time. */
  summaryValues: 2 ** 29,
  seriesMembers: 20_000,
  /** Bytes of one text, list of texts or attribute. */
  textBytes: 2 ** 24,
} as const;
