export interface ScanTables {
  scans: {
    id: string;
    workspace_id: string;
    name: string;
    digital_twin: string;
    runs: number;
    /** Runs that have a result, and those of them that failed. */
    finished: number;
    failed: number;
    /** Null unless the runners have it. Entries of the queue name it, so those of an earlier one count no more. */
    submission: string | null;
    submitted_by: string;
    created_at: string;
    /** When a runner last took a part of it. */
    started_at: string | null;
  };
  /** `text` is a `ScanJob` as JSON, whose scan states its version. */
  scan_jobs: { scan_id: string; text: string };
  /** `text` is a `PointSummary` as JSON. `arrival` counts from 0 in the order of storing. */
  scan_points: { scan_id: string; point: number; arrival: number; text: string };
}
