// Node only. It writes one job's file at a time, and keeps a machine's set-up from one to the next.
import { transfer } from 'comlink';
import { decodeJob } from '../src/formats/nsfsim/job';
import { startInput } from '../src/formats/nsfsim/startInput';
import { compileInlinePlasma } from '../src/solver/bridge/inline';
import { Solvers } from '../src/solver/solver';
import { JournalWriter, type JournalRecording, type JournalTask } from '../src/threads/journalToFile';
import { FileSolver, type Recording, type SolvingTask, type StoredPart } from '../src/threads/solveToFile';
import { exposeToHost } from './exposeToHost';

const solvers = new Solvers(compileInlinePlasma());
let solver: FileSolver | undefined;
let journal: JournalWriter | undefined;

// Both begin with the warnings given at submission: the stored input has been put right, and would give fewer.
const api = {
  async beginRun(job: Uint8Array, warnings: string[], task: SolvingTask): Promise<void> {
    const request = { ...decodeJob(job), warnings };
    solver = new FileSolver(await startInput(solvers, request), request, task);
  },
  takeOver: (part: Uint8Array): Promise<boolean> => solver!.takeOver(part),
  async advance(): Promise<StoredPart | Recording> {
    const next = await solver!.advance();
    if ('bytes' in next) return transfer(next, [next.bytes.buffer]);
    solver = undefined;
    return next;
  },

  async beginJournal(job: Uint8Array, warnings: string[], task: JournalTask): Promise<void> {
    const request = { ...decodeJob(job), warnings };
    journal = new JournalWriter(await solvers.get(request.machine), request, task);
  },
  addRecords: (records: (Uint8Array | null)[]): Promise<void> => journal!.add(records),
  finishJournal(): JournalRecording {
    const recording = journal!.finish();
    journal = undefined;
    return transfer(recording, [recording.postedJob.buffer]);
  },
};

export type RecorderWorker = typeof api;
export type { JournalRecording, Recording, SolvingTask, StoredPart };
exposeToHost(api);
