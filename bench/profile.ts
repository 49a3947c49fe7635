// Where a step's time goes, from V8's sampling profiler on a build of the solver that keeps its names.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { join } from 'node:path';
import { inputSpec } from '../src/formats/nsfsim/inputSpec';
import { recordRun } from '../src/solver/record';
import { Solver } from '../src/solver/solver';
import { loadMachine, loadPreset } from '../src/twins';
import { inScratchFolder } from './cli';
import { markdownTable } from './docs';

const STEPS = 5000;

/** A sample belongs to the first part that names a function on its stack. */
const PARTS: [name: string, functions: RegExp][] = [
  ['Growth rate and feedback gains', /Response#|LoopShaping#/],
  ['Flux maps for the file', /FluxMap#|^fluxFrame/],
  ['Loops, probes and other diagnostics', /report\//],
  ['Flux surfaces and shape', /Surfaces#|Shape#(update|findExtreme|refine)/],
  ['Transport', /transport\//],
  ["Green's tables of coils and wall", /GreenTable#/],
  ['Poisson solve, with the free boundary', /Poisson#/],
  ['Axis, X-points and the cells that hold plasma', /Topology#|Region#(update|add)/],
  ['Current diffusion and circuits', /circuits\//],
  ['The iteration and time stepping', /^wasm\/plasma/],
  ['JavaScript, and copies into and out of WebAssembly', /^/],
];

async function namedSolver(): Promise<WebAssembly.Module> {
  return inScratchFolder(async (folder) => {
    const file = join(folder, 'plasma.wasm');
    const compiler = 'node_modules/assemblyscript/bin/asc.js';
    execFileSync(process.execPath, [
      compiler,
      'wasm/plasma/index.ts',
      '--config',
      'wasm/plasma/asconfig.json',
      '--debug',
      '--outFile',
      file,
    ]);
    return new WebAssembly.Module(readFileSync(file));
  });
}

export async function profileStep(): Promise<string> {
  const [module, machine, { input }] = await Promise.all([
    namedSolver(),
    loadMachine('d3d2024'),
    loadPreset('d3d2024'),
  ]);
  const solver = new Solver(module, machine);
  const spec = inputSpec(machine, { ...input, steps_num: STEPS });
  const run = (): Promise<unknown> => recordRun(solver.start(spec), { start() {}, batch() {} });
  await run();

  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: 200 });
  await session.post('Profiler.start');
  await run();
  const { nodes } = (await session.post('Profiler.stop')).profile;
  session.disconnect();

  const byId = new Map(nodes.map((node) => [node.id, node]));
  const hits = PARTS.map(() => 0);
  const visit = (id: number, inherited: number): void => {
    const { callFrame, hitCount = 0, children = [] } = byId.get(id)!;
    const part = Math.min(
      inherited,
      PARTS.findIndex(([, functions]) => functions.test(callFrame.functionName)),
    );
    hits[part] += hitCount;
    for (const child of children) visit(child, part);
  };
  visit(nodes[0].id, Infinity);
  const total = hits.reduce((sum, count) => sum + count);
  const rows = PARTS.map(([name], i) => ({ name, share: hits[i] / total })).sort((a, b) => b.share - a.share);
  return markdownTable(
    ['Part of a step', 'Share'],
    rows.map(({ name, share }) => [name, `${(100 * share).toFixed(0)} %`]),
  );
}
