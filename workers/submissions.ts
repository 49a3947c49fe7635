// Node only. An input may list 30,000 steps, which take too long to read and check on the API's thread.
import { transfer } from 'comlink';
import type { Machine } from '../src/model/machine';
import { ScanReader, type AcceptedScan } from '../src/threads/scanReader';
import { SubmissionReader, type AcceptedInput } from '../src/threads/submissionReader';
import type { Verdict } from '../src/threads/verdict';
import { exposeToHost } from './exposeToHost';

const reader = new SubmissionReader();
const scans = new ScanReader();

const api = {
  open: reader.open.bind(reader),
  check(machine: Machine, stepwise: boolean): Verdict<AcceptedInput> {
    const verdict = reader.check(machine, stepwise);
    return verdict.ok ? transfer(verdict, [verdict.value.job.buffer]) : verdict;
  },
  openScan: scans.open.bind(scans),
  checkScan: scans.check.bind(scans),
};

export type SubmissionWorker = typeof api;
export type { AcceptedInput, AcceptedScan, Verdict };
exposeToHost(api);
