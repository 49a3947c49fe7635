import type { SimulationStatus } from '../contracts/simulations';
import type { RunResult } from '../solver/record';

/** SQLite cannot bind a boolean. */
type Flag = 0 | 1;

export interface SimulationTables {
  simulations: {
    id: string;
    workspace_id: string;
    /** The user's id. An API key counts as its maker. */
    submitted_by: string;
    name: string;
    /** The names of the run, its twin and its preset, a line each, as a search reads them. */
    search_name: string;
    kind: 'queued' | 'stepped';
    /** 0 for a stepped simulation that is neither listed nor recorded. */
    is_saved: Flag;
    status: SimulationStatus;
    steps_done: number;
    steps_num: number;
    parent_id: string | null;
    scenario_id: string | null;
    file_id: string | null;
    had_file: Flag;
    /** Of the two blobs, the journal and the JSON columns. */
    format_version: number;
    /** The blob of its `Job`, as submitted. */
    job_key: string;
    /** The blob of the `Job` that lists the steps that were posted. */
    posted_key: string | null;
    /** A runner has yet to produce its output. */
    is_pending: Flag;
    /** Names the one attempt that may store the output. */
    claim: string | null;
    starts: number;
    crashes: number;
    stop_requested: Flag;
    created_at: string;
    started_at: string | null;
    finished_at: string | null;
    reason: string | null;
    /** JSON: a list of texts. */
    warnings: string;
    /** JSON: a `SimulationChoice`. */
    choice: string;
  };
  step_sessions: {
    simulation_id: string;
    workspace_id: string;
    /** Steps that succeeded. The journal also holds the one that failed. */
    steps: number;
    journal_length: number;
    journal_bytes: number;
    /** How much of the journal the output file covers. */
    recorded_length: number;
    /** Null until the last step that was asked for. The simulation shows it once the output is stored. */
    outcome: RunResult['status'] | null;
    reason: string | null;
    is_open: Flag;
    active_at: string;
    /** When to try again to write a file that could not be written, and how often that has failed. */
    retry_at: string | null;
    retries: number;
  };
  /** `text` is a checked `InputStep`, as JSON. `record` is a `StepRecord`, unless the step failed or is older than that column. */
  step_journal: { simulation_id: string; step: number; text: string; record: Uint8Array | null };
  /** A queued run has one for each part so far, and a stepped simulation its latest. */
  checkpoints: { blob_key: string; simulation_id: string; steps: number };
  run_queue: {
    id: string;
    lane: string;
    /** Or that of a part of a scan. */
    simulation_id: string;
    workspace_id: string;
    queued_at: string;
    holder: string | null;
    renewed_at: string | null;
  };
}
