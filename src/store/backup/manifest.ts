import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../../model/text/json';

export const MANIFEST_FILE = 'backup.json';
export const BACKUP_FORMAT = { format: 'separatrix-backup', version: 1 } as const;

const Header = z.object({ format: z.literal(BACKUP_FORMAT.format), version: z.number() });
const Manifest = Header.extend({
  release: z.string(),
  created_at: z.string(),
  /** SHA-256 of the database, and of each blob. */
  database: z.string(),
  files: z.record(z.string(), z.string()),
});
export type Manifest = z.infer<typeof Manifest>;

export async function readManifest(folder: string): Promise<Manifest> {
  const text = await readFile(join(folder, MANIFEST_FILE), 'utf8').catch((error: NodeJS.ErrnoException) => {
    throw new Error(
      `"${folder}" is not a finished backup: its ${MANIFEST_FILE} cannot be read (${error.code}).`,
    );
  });
  const content = parseJson(text);
  if ((Header.safeParse(content).data?.version ?? 0) > BACKUP_FORMAT.version) {
    throw new Error('The backup was written by a newer release. Upgrade Separatrix.');
  }
  const manifest = Manifest.safeParse(content).data;
  if (!manifest) throw new Error(`The backup is damaged: its ${MANIFEST_FILE} is not as it was written.`);
  return manifest;
}
