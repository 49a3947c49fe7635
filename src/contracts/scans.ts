import { z } from 'zod';
import { PointSummary, SCAN_LIMITS } from '../formats/scan';
import { Machine } from '../model/machine';
import { LIMITS } from '../model/platform/limits';
import { contract } from './contract';
import { Timestamp } from './fields';
import { Weights } from './simulations';

/** In one request or reply. */
export const POINTS_AT_ONCE = { stored: 50, read: 500 };

const Document = z
  .record(z.string(), z.unknown())
  .describe("A scan's file, as the Help page on scans describes it. It needs a `name` and a `twin`");

export const ScanSummary = z.object({
  id: z.string(),
  name: z.string(),
  digital_twin: z.string(),
  status: z
    .enum(['running', 'stopped', 'done'])
    .describe('`running` while the server has it, also in the queue'),
  runs: z.int(),
  finished: z.int().describe('Runs that have a result'),
  failed: z.int().describe('Those of them that did not reach their end'),
  created_at: Timestamp,
});
export type ScanSummary = z.infer<typeof ScanSummary>;

export const listScans = contract({
  route: 'GET /workspaces/:workspaceId/scans/',
  summary: "List a workspace's scans, the newest first",
  access: 'reader',
  status: 200,
  reply: z.array(ScanSummary),
});

export const ScanRequest = z.object({
  scan: Document,
  submit: z.boolean().default(true).describe('False only stores it, for results that are found elsewhere'),
  qlknn: Weights,
});

export const createScan = contract({
  route: 'POST /workspaces/:workspaceId/scans/',
  summary: `Store a scan, and queue its runs; a workspace keeps ${LIMITS.scans}`,
  access: 'editor',
  body: ScanRequest,
  bodyBytes: SCAN_LIMITS.bytes,
  unparsed: true,
  status: 201,
  reply: ScanSummary,
});

export const readStoredScan = contract({
  route: 'GET /workspaces/:workspaceId/scans/:scanId/',
  summary: 'Read a scan, with its machine as it was when the scan was stored',
  access: 'reader',
  status: 200,
  reply: ScanSummary.extend({
    job: z.object({
      scan: Document,
      machine: Machine,
      preset: z
        .record(z.string(), z.unknown())
        .optional()
        .describe("Names the coils that hold a scenario's axis"),
      weights: z.string().optional().describe("QLKNN's file in base 64, if the scan uses it"),
    }),
  }),
});

export const readScanPoints = contract({
  route: 'GET /workspaces/:workspaceId/scans/:scanId/points/',
  summary: `Read a scan's progress, and up to ${POINTS_AT_ONCE.read} results in the order in which they came`,
  access: 'reader',
  query: z.object({
    after: z.coerce
      .number()
      .int()
      .min(0)
      .max(SCAN_LIMITS.runs)
      .default(0)
      .describe('How many you have already'),
  }),
  status: 200,
  reply: ScanSummary.extend({ points: z.array(PointSummary) }),
});

export const storeScanPoints = contract({
  route: 'POST /workspaces/:workspaceId/scans/:scanId/points/',
  summary: 'Store results that were found elsewhere. A run that has one keeps it',
  access: 'editor',
  body: z.object({ points: z.array(PointSummary).max(POINTS_AT_ONCE.stored) }),
  status: 200,
  reply: ScanSummary,
});

export const resumeScan = contract({
  route: 'POST /workspaces/:workspaceId/scans/:scanId/submit/',
  summary: 'Queue the runs of a scan that have no result yet',
  access: 'editor',
  status: 200,
  reply: ScanSummary,
});

export const cancelScan = contract({
  route: 'POST /workspaces/:workspaceId/scans/:scanId/stop/',
  summary: 'Stop a scan. Its results so far stay',
  access: 'editor',
  status: 200,
  reply: ScanSummary,
});

export const deleteScan = contract({
  route: 'DELETE /workspaces/:workspaceId/scans/:scanId/',
  summary: 'Delete a scan with its results, and stop it if it is running',
  access: 'editor',
  status: 204,
});
