import type { Database } from './tables';

/** Writing the file of a stepped simulation, for which a client waits, does not queue behind whole runs. */
export const LANES = ['runs', 'recordings'] as const;
export type Lane = (typeof LANES)[number];

/** How long a delivery lasts without being renewed. */
export const LEASE_MS = 30_000;

export interface Delivery {
  /** Of a simulation, or of a part of a scan. */
  jobId: string;
  /** Call it every few seconds. A delivery that falls silent is made again. */
  renew(): Promise<void>;
  finish(): Promise<void>;
  /** Lets any runner take it again at once. */
  giveBack(): Promise<void>;
}

/**
 * Hands each job's id to a runner at least once. It may deliver one twice, or after its deletion:
 * the job's own row decides whether there is work, and whose output counts.
 */
export interface RunQueue {
  /** `db` is the transaction that makes the job pending. */
  add(db: Database, lane: Lane, job: { id: string; workspace_id: string }, queuedAt?: string): Promise<void>;
  /** Users take turns, and so do each user's workspaces. */
  take(lane: Lane): Promise<Delivery | undefined>;
}
