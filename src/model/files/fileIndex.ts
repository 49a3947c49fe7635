import { z } from 'zod';
import { Fidelity } from '../machine';

export const FILE_INDEX_VERSION = 1;

export const IndexEntry = z.object({
  path: z.string(),
  kind: z.enum(['group', 'dataset', 'alias', 'link_cycle', 'broken_link', 'external_link', 'unreadable']),
  shape: z.array(z.number()).nullable().optional().describe('Of a dataset; null for a null dataspace'),
  type: z.string().optional().describe('Of a dataset: float64, int16, string, compound and so on'),
  target: z.string().optional().describe('The path or the other file that a link names'),
});
export type IndexEntry = z.infer<typeof IndexEntry>;

export const FileIndex = z.object({
  version: z.literal(FILE_INDEX_VERSION),
  entries: z.array(IndexEntry),
  complete: z.boolean().describe('False when the file holds more than could be listed'),
  unclean_close: z.boolean().describe('The writer did not close the file'),
});
export type FileIndex = z.infer<typeof FileIndex>;

export type RefusalCode = 'empty_file' | 'not_hdf5' | 'truncated' | 'damaged' | 'check_timed_out';

export interface Refusal {
  open: RefusalCode;
  detail: string;
}

export const SimulatedTwin = z.object({ name: z.string().max(1000), fidelity: Fidelity });
export type SimulatedTwin = z.infer<typeof SimulatedTwin>;
