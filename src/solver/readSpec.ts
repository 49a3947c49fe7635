// Checks a run's description against its schema, itself and its machine.
import { isInsideLimiter, outsideLimiter } from '../model/geometry/limiter';
import type { Machine } from '../model/machine';
import { Findings, quote } from '../model/text/problems';
import { parseOrRefuse } from '../model/text/schemaIssues';
import { segmentsByName } from './bridge/conductors';
import { checkControl, type Refuse } from './checkControl';
import { STANDARD_GAPS } from './control';
import { RunSpec } from './runSpec';
import { flagNeededBy } from './sources';
import { hasPoints, rises, valuesOf, type WaveformValue } from './waveform';

const AXES = { radial: 'r', vertical: 'z' } as const;
/** Of the limiter's extent: how far beyond it the outline of a limited plasma may be drawn. */
const WALL_SLACK = 0.02;

/** Why a value that is in its range cannot stand at a waveform's path in this run, if it cannot. */
export function valueProblem(
  path: string,
  value: WaveformValue,
  { plasma, start, imposed, controllers, gaps }: RunSpec,
  machine: Machine,
): string | undefined {
  const [part, name] = path.split('.');
  if (part === 'signals') {
    const [given, coils] = [(value as number[]).length, machine.coils.length];
    return given === coils ? undefined : `must have ${coils} numbers, one a coil, not ${given}`;
  }
  if (part === 'controllers' && name === 'current')
    return (value as number) * start.plasmaCurrent < 0
      ? 'must have the sign of the plasma current'
      : undefined;
  if (part === 'controllers' && name === 'shape' && typeof value === 'object') {
    const [, , points, axis] = path.split('.') as [string, string, 'outline' | 'xPoints', 'r' | 'z'];
    const { length } = valuesOf(controllers.shape![points]!.r)[0];
    if ((value as number[]).length !== length) return `must have ${length} numbers`;
    const inside = (each: number): string | undefined =>
      outsideLimiter(machine, axis, each, undefined, WALL_SLACK);
    return points === 'outline' ? (value as number[]).map(inside).find(Boolean) : undefined;
  }
  if (path.startsWith('controllers.shape.gaps.'))
    return Object.hasOwn({ ...STANDARD_GAPS, ...gaps }, path.split('.')[3])
      ? undefined
      : 'is no gap of this run';
  if (part === 'controllers' && name in AXES)
    return outsideLimiter(machine, AXES[name as keyof typeof AXES], value as number);
  if (part !== 'imposed') return undefined;
  if (name === 'plasmaCurrent' || name === 'toroidalField')
    return (value as number) * start[name] < 0 ? `must have the sign of start.${name}` : undefined;
  if (name.endsWith('prime'))
    return plasma.kind === 'lumped' ? undefined : 'has no effect unless the plasma is lumped';
  if (plasma.kind !== 'kinetic') return 'has no effect on a lumped plasma';
  if (name === 'edgeNeutralDensity' && !plasma.evolveDensity)
    return 'has no effect unless the density evolves';
  return name === 'effectiveCharge' && imposed.impurityDensity
    ? 'cannot be given beside impurityDensity, which sets it'
    : undefined;
}

function checkStart(
  { start: { guess, currentProfile: profile } }: RunSpec,
  machine: Machine,
  refuse: Refuse,
): void {
  refuse('start.guess', !isInsideLimiter(machine, guess.r, guess.z) && 'must lie inside the limiter');
  refuse('start.guess.halfHeight', 'halfHeight' in guess && !('halfWidth' in guess) && 'needs a halfWidth');
  if (profile.kind !== 'tables') return;
  const { psiNorm, pprime, ffprime } = profile;
  refuse('start.currentProfile.psiNorm', !rises(psiNorm) && 'must rise from each number to the next');
  refuse(
    'start.currentProfile',
    [pprime, ffprime].some(({ length }) => length !== psiNorm.length) && 'must have tables of one length',
  );
}

const FIRST_KINETICS = [
  'density',
  'densityPeaking',
  'densityProfile',
  'electronTemperatureProfile',
  'ionTemperatureProfile',
  'electronTemperatureShape',
  'ionTemperatureShape',
  'mode',
] as const;

function checkFirstState({ start, plasma }: RunSpec, machine: Machine, refuse: Refuse): void {
  const { density, densityPeaking, densityProfile, wallCurrents = 0 } = start;
  for (const key of FIRST_KINETICS)
    refuse(`start.${key}`, key in start && plasma.kind !== 'kinetic' && 'has no effect on a lumped plasma');
  for (const species of ['electron', 'ion'] as const) {
    const [shape, profile] = [`${species}TemperatureShape`, `${species}TemperatureProfile`] as const;
    refuse(`start.${shape}`, shape in start && profile in start && `cannot be given beside ${profile}`);
  }
  if (densityPeaking) {
    const problem = densityProfile ? 'cannot be given beside densityProfile' : !density && 'needs a density';
    refuse('start.densityPeaking', problem);
  }
  if (typeof wallCurrents === 'number')
    return refuse(
      'start.wallCurrents',
      wallCurrents !== 0 && !machine.passives[0] && 'needs a machine with a wall',
    );
  const names = segmentsByName(machine);
  const unknown = Object.keys(wallCurrents).find((name) => !names.has(name));
  refuse('start.wallCurrents', unknown !== undefined && `names ${quote(unknown)}, which is no wall segment`);
}

/** Each setting of confinement must be able to act. */
function checkConfinement({ plasma, start }: RunSpec, refuse: Refuse): void {
  if (plasma.kind !== 'kinetic') return;
  const { mode = 'auto', transport, pedestal, evolveTemperatures, evolveDensity } = plasma;
  const isIdeal = transport?.kind === 'uniform';
  const noHMode = !evolveTemperatures
    ? 'has no effect unless the temperatures evolve'
    : isIdeal && 'has no effect with uniform transport';
  refuse('plasma.mode', mode === 'H' && noHMode);
  refuse('plasma.targetH98', 'targetH98' in plasma && noHMode);
  refuse(
    'start.mode',
    start.mode &&
      (start.mode === 'H' && noHMode
        ? noHMode
        : mode !== 'auto' && mode !== start.mode && 'must agree with plasma.mode'),
  );
  const isFrozen = !evolveTemperatures && !evolveDensity && 'has no effect unless a profile evolves';
  refuse('plasma.confinementFactor', 'confinementFactor' in plasma && isFrozen);
  refuse('plasma.transport', transport && transport.kind !== 'standard' && isFrozen);
  if (pedestal?.kind !== 'given') return;
  refuse('plasma.pedestal', noHMode || (mode === 'L' && 'has no effect in L-mode'));
  refuse(
    'plasma.pedestal.density',
    'density' in pedestal && !evolveDensity && 'has no effect unless the density evolves',
  );
}

function checkSources({ sources, plasma }: RunSpec, refuse: Refuse): void {
  for (const [name, source] of Object.entries(sources)) {
    const [path, flag] = [`sources.${name}`, flagNeededBy(source)];
    if (plasma.kind !== 'kinetic') refuse(path, 'has no effect on a lumped plasma');
    else refuse(path, flag && !plasma[flag] && `has no effect without plasma.${flag}`);
    if (!('position' in source)) continue;
    const { position, halfWidth } = source;
    if (hasPoints(position) || hasPoints(halfWidth)) continue;
    refuse(path, Math.abs(position - 0.5) >= 0.5 + halfWidth && 'lies wholly outside the plasma');
  }
}

/** @param prefix opens the path of each issue */
export function checkSpec(spec: RunSpec, machine: Machine, findings: Findings, prefix = ''): void {
  const refuse: Refuse = (path, problem) => {
    if (problem) findings.refuse(prefix + path, `${prefix}${path} ${problem}`);
  };
  const coils = machine.coils.length;
  refuse('drives', spec.drives.length !== coils && `must have ${coils} entries, one a coil`);
  checkStart(spec, machine, refuse);
  checkFirstState(spec, machine, refuse);
  checkConfinement(spec, refuse);
  checkSources(spec, refuse);
  checkControl(spec, machine, refuse);
  const waveforms = [
    ['signals', spec.signals] as const,
    ...Object.entries(spec.imposed).map(([name, waveform]) => [`imposed.${name}`, waveform] as const),
    ...(['radial', 'vertical', 'current'] as const).map(
      (loop) => [`controllers.${loop}.target`, spec.controllers[loop]?.target] as const,
    ),
    ...(['r', 'z'] as const).map(
      (axis) => [`controllers.shape.outline.${axis}`, spec.controllers.shape?.outline?.[axis]] as const,
    ),
  ];
  for (const [path, waveform] of waveforms) {
    const problems = valuesOf<WaveformValue>(waveform).map((value) =>
      valueProblem(path, value, spec, machine),
    );
    refuse(path, problems.find(Boolean));
  }
}

/** Fills in the defaults. Throws an `InputError` that lists what is wrong. */
export function readSpec(raw: unknown, machine: Machine): RunSpec {
  const findings = new Findings();
  const spec = parseOrRefuse(RunSpec, raw, findings);
  checkSpec(spec, machine, findings);
  findings.throwIfRefused();
  return spec;
}
