// Inputs that once gave a wrong or unhelpful result. Each has its right outcome, computed afresh.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readMachine } from '../../src/formats/machine';
import { inputSpec } from '../../src/formats/nsfsim/inputSpec';
import { signalPerAmpere } from '../../src/model/machine';
import { parseJsonText } from '../../src/model/text/jsonText';
import { Scalar, slice } from '../../src/solver/frame';
import { Solver } from '../../src/solver/solver';
import { framesOf, runInput, type WholeRun } from '../runInput';
import { MU0, SHARED } from '../settings';
import { plasmaModule, solverFor } from '../solvers';
import { percentOff, type Check, type Findings } from './check';

const FOLDER = join(SHARED, 'files/faults');
const ARTIFICIAL = [Scalar.artificialRadialField, Scalar.artificialVerticalField];

const read = (name: string, warnings: string[] = []): object =>
  parseJsonText(readFileSync(join(FOLDER, `${name}.json`)), name, warnings) as object;
const machineFile = (name: string): Solver => new Solver(plasmaModule, readMachine(read(name)).machine);
const last = ({ frames }: WholeRun): Float64Array => frames[frames.length - 1];

async function run(name: string, on: Solver | string = 'd3d2024', changes: object = {}): Promise<WholeRun> {
  const warnings: string[] = [];
  const input = { ...read(name, warnings), ...changes };
  const result = runInput(typeof on === 'string' ? await solverFor(on) : on, input);
  return { ...result, warnings: [...warnings, ...result.warnings] };
}

const off = (name: string, value: number, expected: number, atMost: number): Check => ({
  name,
  value: percentOff(value, expected),
  unit: '%',
  atMost,
  detail: `${value.toPrecision(3)} against ${expected.toPrecision(3)}`,
});

/** Counts the patterns that no message matches. */
function says(name: string, messages: readonly (string | undefined)[], ...patterns: RegExp[]): Check {
  const missing = patterns.filter((pattern) => !messages.some((message) => pattern.test(message ?? '')));
  return { name: `${name}: points left unsaid`, value: missing.length, unit: '', atMost: 0 };
}

const realFields = (name: string, { frames, failure }: WholeRun): Check => ({
  name: `${name}: steps lost, or with an artificial field`,
  value: (failure ? 1 : 0) + frames.filter((frame) => ARTIFICIAL.some((slot) => frame[slot] !== 0)).length,
  unit: '',
  atMost: 0,
});

async function growthAndTrims(): Promise<Check[]> {
  const coarse = await run('gamma-stale');
  const steps = coarse.input.steps.map((step) => ({ ...step, step: 10 * step.step }));
  const fine = await run('gamma-stale', 'd3d2024', { time_step: 2e-3, steps_num: 251, steps });
  const [kept, reference, light] = [
    await run('trim-kept'),
    await run('trim-reference'),
    await run('artificial-vertical'),
  ];
  const outerCoil = (result: WholeRun): number => slice(last(result), result.layout.coilCurrents)[7];
  return [
    {
      ...off(
        'gamma-stale: last GAMMA, against steps of 2 ms',
        last(coarse)[Scalar.growthRate],
        last(fine)[Scalar.growthRate],
        10,
      ),
      shortfall: 'Both follow the plasma, but the grid makes the rate waver as the X-point crosses a cell',
    },
    realFields('trim-kept', kept),
    says('trim-kept', kept.warnings, /F6A by/),
    off("trim-kept: F6A's last current, against the reference run", outerCoil(kept), outerCoil(reference), 5),
    realFields('artificial-vertical', light),
    says('artificial-vertical', light.warnings, /20 cm from r_mag/),
  ];
}

async function firstStates(): Promise<Check[]> {
  const { frames } = await run('ne-avg-shock');
  const [first, second] = frames;
  const betaOfEnergy =
    (8 * first[Scalar.storedEnergy]) / (3 * MU0 * first[Scalar.ip] ** 2 * first[Scalar.geometricR]);
  const own = { separatrix: { start: { density: 3.47e19 }, plasma: { mode: 'L' } } };
  const [low, high] = [
    last(await run('ip-0.6MA', 'd3d2024', own)),
    last(await run('ip-1.5MA', 'd3d2024', own)),
  ];
  const iter = await run('iter-100s', 'iter');
  const efit = await run('no-density-mode');
  return [
    off(
      'ne-avg-shock: first βp, against that of the stored energy',
      first[Scalar.poloidalBeta],
      betaOfEnergy,
      3,
    ),
    {
      name: 'ne-avg-shock: motion of the axis in step 1',
      value: 1e3 * Math.abs(second[Scalar.axisR] - first[Scalar.axisR]),
      unit: 'mm',
      atMost: 2,
    },
    {
      name: 'ip-0.6MA and ip-1.5MA at one density in L-mode: power of Ip in the stored energy',
      value: Math.log(high[Scalar.storedEnergy] / low[Scalar.storedEnergy]) / Math.log(1.5 / 0.6),
      unit: '',
      atLeast: 0.6,
      atMost: 1.1,
      detail: 'ITER89-P has 0.85',
    },
    {
      name: 'iter-100s: last H98',
      value: last(iter)[Scalar.h98],
      unit: '',
      atLeast: 0.75,
      atMost: 1.25,
      detail: `${(last(iter)[Scalar.storedEnergy] / 1e6).toFixed(0)} MJ`,
    },
    off("no-density-mode: q95, against EFIT's", efit.frames[0][Scalar.q95], 2.91, 2),
  ];
}

interface Replay {
  input: Record<'times' | 'ip' | 'profile_times', number[]> & { coil_currents: number[][] };
  expected: { axis: [number, number][] };
}

/** Only the wall's total current was published for that time. The last 60 ms of the shot show how it divides. */
async function wallOfNstxu(): Promise<Check[]> {
  const solver = await solverFor('nstxu');
  const { coils, passives } = solver.machine;
  const { input, expected }: Replay = JSON.parse(
    readFileSync(join(SHARED, 'reference/replay-nstxu-204660.json'), 'utf8'),
  );
  const from = input.times.length - 13;
  const since = (times: number[]): number[] => times.map((time) => time - input.times[from]);
  const times = since(input.times).slice(from);
  const spec = inputSpec(solver.machine, read('nstxu-204660'));
  const replay = solver.start({
    ...spec,
    timeStep: 1e-3,
    steps: 61,
    start: { ...spec.start, plasmaCurrent: input.ip[from], wallCurrents: 88e3 },
    plasma: { kind: 'lumped', resistance: 0 },
    signals: {
      times,
      values: times.map((_, k) =>
        coils.map((coil, i) => input.coil_currents[i][from + k] * signalPerAmpere(coil)),
      ),
    },
    controllers: {
      radial: {
        kind: 'artificialField',
        target: { times: since(input.profile_times), values: expected.axis.map(([r]) => r) },
      },
      vertical: { kind: 'artificialField', target: spec.start.guess.z },
    },
    imposed: { plasmaCurrent: { times, values: input.ip.slice(from) } },
  });
  const induced = slice(framesOf(replay).at(-1)!, replay.layout.passiveCurrents);
  const scale = 88e3 / induced.reduce((a, b) => a + b);
  const wallCurrents = Object.fromEntries(passives.map(({ name }, i) => [name, scale * induced[i]]));
  const [first] = (await run('nstxu-204660', solver, { separatrix: { start: { wallCurrents } } })).frames;
  return [
    {
      name: "nstxu-204660 with 88 kA in the wall: axis, from EFIT's",
      value: 1e3 * Math.abs(first[Scalar.axisR] - 1.02),
      unit: 'mm',
      atMost: 30,
    },
    {
      name: "nstxu-204660 with 88 kA in the wall: q95, from EFIT's",
      value: Math.abs(first[Scalar.q95] - 4.65),
      unit: '',
      atMost: 0.17,
    },
    says('nstxu-204660 without', (await run('nstxu-204660', solver)).warnings, /7\.\d cm from r_mag/),
  ];
}

function refusalOf(work: () => unknown): string | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

async function messages(): Promise<Check[]> {
  const asText = last(await run('hbtep-3-steps', machineFile('numbers-as-text.machine')));
  return [
    says('kev', [(await run('kev')).failure?.reason], /t_e_axis/, /eV, not keV/, /Greenwald/),
    says('greenwald-4.5', (await run('greenwald-4.5')).warnings, /Greenwald limit first at .* times it/),
    says('q95-1.3', (await run('q95-1.3')).warnings, /q95 is below 2/),
    says('tables-halved', (await run('tables-halved')).warnings, /multiplied by 2\.0/),
    says('duplicate-ip', (await run('duplicate-ip', 'smart2024')).warnings, /ip.*twice/),
    says(
      'hbtep-no-wall',
      [(await run('hbtep-no-wall', machineFile('hbtep-no-wall.machine'))).failure?.reason],
      /lost radially/,
    ),
    says('two-limiters', [refusalOf(() => readMachine(read('two-limiters')))], /2 outlines/),
    off(
      "numbers-as-text: current, against the twin's",
      asText[Scalar.ip],
      last(await run('hbtep-3-steps', 'hbtep'))[Scalar.ip],
      0.01,
    ),
  ];
}

async function solids(): Promise<Check[]> {
  const on = (name: string, input = 'bench'): Promise<WholeRun> =>
    run(`reports/${input}`, machineFile(`reports/${name}.machine`));
  const polygons = await on('polygon-coils');
  return [
    says(
      'coil-in-plasma',
      [(await on('coil-in-plasma', 'coil-in-plasma')).failure?.reason],
      /overlaps the coil "Inner"/,
    ),
    says(
      'plate-in-plasma',
      [(await on('plate-in-plasma')).failure?.reason],
      /overlaps the wall segment "Plate"/,
    ),
    realFields('polygon-coils', polygons),
    {
      name: 'polygon-coils: axis, from that with 16 rectangles a coil',
      value: 1e3 * Math.abs(polygons.frames[0][Scalar.axisR] - 1.0147),
      unit: 'mm',
      atMost: 1,
    },
  ];
}

export async function faults(): Promise<Findings> {
  if (!existsSync(FOLDER))
    return {
      checks: [],
      skipped: 'needs the inputs that show faults: set SHARED_DIR to the folder that holds them',
    };
  const checks: Check[] = [];
  for (const part of [growthAndTrims, firstStates, wallOfNstxu, messages, solids])
    checks.push(...(await part()));
  return { checks };
}
