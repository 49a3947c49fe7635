import type { Refusal } from '../model/files/fileIndex';

/** The library reports a stack of causes, of which the innermost says what is wrong. */
export function innermostCause(error: unknown): string {
  const causes = [...String(error).matchAll(/ in \w+\(\): (.+)/g)];
  return causes.at(-1)?.[1].trim() ?? 'its structure cannot be read';
}

export function damagedFile(error: unknown): Refusal {
  return { open: 'damaged', detail: `The file is HDF5, but damaged: ${innermostCause(error)}.` };
}
