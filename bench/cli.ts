// The built command line, as benchmarks and checks run it. Paths are from the project's root.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadPreset } from '../src/twins';

export interface Usage {
  /** Of all threads, start-up included. */
  cpuMs: number;
  peakMB: number;
}

const REPORT_USAGE =
  'data:text/javascript,import{isMainThread}from"node:worker_threads";if(isMainThread)process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

/** Runs `separatrix`, which must succeed. */
export function separatrix(...args: string[]): Usage {
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--import', REPORT_USAGE, 'bin/separatrix.js', ...args],
    { encoding: 'utf8' },
  );
  if (status !== 0) throw new Error(`separatrix ${args.join(' ')} failed: ${stderr}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trim().split('\n').at(-1)!);
  return { cpuMs: (usage.userCPUTime + usage.systemCPUTime) / 1e3, peakMB: (usage.maxRSS * 1024) / 1e6 };
}

export async function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'separatrix-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs DIII-D's heated discharge into `out.h5` in a folder. */
export async function recordDischarge(folder: string, steps: number): Promise<Usage> {
  const { input } = await loadPreset('d3d2024');
  writeFileSync(join(folder, 'input.json'), JSON.stringify({ ...input, steps_num: steps }));
  return separatrix('run', join(folder, 'input.json'), '--twin', 'd3d2024', '-o', join(folder, 'out.h5'));
}
