// A run's name labels it in lists, and through its output file in legends.

/** For a run that was given none. It is short, since it labels curves. */
export function defaultRunName(twinName: string, runId: string): string {
  const device = twinName.replace(/\(.*\)|[^\p{L}\p{N}-]/gu, ' ').replace(/ +/g, ' ');
  return `${device.trim()} ${runId.slice(0, 8)}`.trim();
}

/** A slash would be taken for a folder where the file is saved. */
export function outputFileName(runName: string): string {
  return `${runName.replace(/[/\\]/g, '-').replace(/\.h5$/i, '')}.h5`;
}
