// Checks the control system's part of a spec against the rest, and against the machine.
import { isInsideLimiter } from '../model/geometry/limiter';
import { distance } from '../model/geometry/outline';
import type { Machine } from '../model/machine';
import { quote } from '../model/text/problems';
import { EVERY_COIL } from './control';
import { frameLayout } from './frame';
import { gapLines } from './gaps';
import { outputsByName } from './namedOutputs';
import { asStateSpace, SIGNAL_PREFIX } from './ownControllers';
import type { RunSpec } from './runSpec';
import { LEVELS, flagNeededBy } from './sources';
import { hasPoints, valuesOf } from './waveform';

/** `problem` completes a sentence that begins with the path. */
export type Refuse = (path: string, problem: string | undefined | false) => void;

function coilProblem(name: string, { drives }: RunSpec, { coils }: Machine): string | undefined {
  const indices = coils.flatMap((coil, i) => (coil.name === name ? i : []));
  if (indices.length !== 1)
    return `names ${quote(name)}, which is ${indices.length > 1 ? 'the name of several coils' : 'no coil of this machine'}`;
  return drives[indices[0]] === 'passive' ? `names ${quote(name)}, which is passive` : undefined;
}

function checkPositionLoops({ controllers, drives }: RunSpec, { coils }: Machine, refuse: Refuse): void {
  for (const axis of ['radial', 'vertical'] as const) {
    const controller = controllers[axis];
    const moves = controller?.target !== undefined && hasPoints(controller.target);
    refuse(
      'controllers.shape',
      controllers.shape &&
        !controllers.shape.outline &&
        moves &&
        `keeps the first boundary, so the ${axis} target must not vary`,
    );
    if (controller?.kind !== 'feedback') continue;
    const path = `controllers.${axis}.coils`;
    refuse(path, controller.coils[0] === controller.coils[1] && 'names one coil twice');
    for (const coil of controller.coils) {
      refuse(path, !coils[coil] && `must hold indices from 0 to ${coils.length - 1}, not ${coil}`);
      refuse(path, drives[coil] === 'passive' && `names coil ${coil}, which is passive`);
    }
  }
}

function checkSlowLoops(spec: RunSpec, machine: Machine, refuse: Refuse): void {
  const { current, shape } = spec.controllers;
  for (const [name, loop] of Object.entries({ current, shape }))
    for (const coil of loop?.coils ?? [])
      refuse(`controllers.${name}.coils`, coilProblem(coil, spec, machine));
  const differ = current?.speed && shape?.speed && current.speed !== shape.speed;
  refuse('controllers.current.speed', !!differ && "must be the shape loop's, since the two act as one");
  const imposed = spec.imposed.plasmaCurrent;
  const isAlwaysImposed =
    imposed !== undefined &&
    (!hasPoints(imposed) ||
      (imposed.times[0] <= 0 &&
        imposed.times.every(
          (time, i) => imposed.values[i] !== null || time >= (spec.steps - 0.5) * spec.timeStep,
        )));
  refuse(
    'controllers.current',
    current && isAlwaysImposed && 'has no effect while the plasma current is imposed',
  );
  if (!shape) return;

  const lines = gapLines(machine, spec);
  for (const name of Object.keys(shape.gaps))
    refuse(
      'controllers.shape.gaps',
      !Object.hasOwn(lines, name) &&
        `names ${quote(name)}, which is none of ${Object.keys(lines).join(', ')}`,
    );
  for (const key of ['outline', 'xPoints'] as const) {
    const lengths = new Set(
      [...valuesOf(shape[key]?.r), ...valuesOf(shape[key]?.z)].map(({ length }) => length),
    );
    refuse(
      `controllers.shape.${key}`,
      lengths.size > 1 && 'must have as many r as z, and as many at every time',
    );
  }
}

function checkSourceLoops({ controllers, sources, plasma, imposed }: RunSpec, refuse: Refuse): void {
  for (const [name, flag, what] of [
    ['density', 'evolveDensity', 'fuel'],
    ['energy', 'evolveTemperatures', 'heat'],
  ] as const) {
    const source = controllers[name]?.source;
    if (source === undefined) continue;
    const problem = !Object.hasOwn(sources, source)
      ? 'is no source of this run'
      : flagNeededBy(sources[source]) !== flag && `does not ${what}`;
    refuse(`controllers.${name}.source`, problem && `names ${quote(source)}, which ${problem}`);
  }
  const isHeld =
    plasma.kind === 'kinetic' &&
    (plasma.holdAverageDensity || !!(imposed.averageDensity ?? imposed.electronDensity));
  refuse(
    'controllers.density',
    controllers.density &&
      isHeld &&
      'has no effect while the density is held or imposed; set density_mode to 0',
  );
}

function actuatorProblem(name: string, spec: RunSpec, machine: Machine): string | undefined {
  if (name.startsWith(SIGNAL_PREFIX)) return coilProblem(name.slice(SIGNAL_PREFIX.length), spec, machine);
  const levels = Object.entries(spec.sources).map(
    ([source, { kind }]) => `sources.${source}.${LEVELS[kind]}`,
  );
  if (levels.includes(name)) return undefined;
  return `names ${quote(name)}, which is no actuator like ${[SIGNAL_PREFIX + machine.coils[0].name, ...levels.slice(0, 1)].join(' or ')}`;
}

function checkOwnControllers(
  spec: RunSpec,
  machine: Machine,
  isOutput: (name: string) => boolean,
  refuse: Refuse,
): void {
  for (const [name, controller] of Object.entries(spec.controllers.own ?? {})) {
    const path = `controllers.own.${name}`;
    const { sampleTime, inputs, outputs, ...matrices } = asStateSpace(controller, spec.timeStep);
    const stride = sampleTime / spec.timeStep;
    const isWhole = stride > 0.5 && Math.abs(stride - Math.round(stride)) < 1e-6;
    refuse(`${path}.sampleTime`, !isWhole && `must be a whole number of time steps of ${spec.timeStep} s`);
    for (const input of inputs)
      refuse(path, !isOutput(input) && `reads ${quote(input)}, which is no output like zmaxis or gaps.outer`);
    for (const output of outputs) refuse(path, actuatorProblem(output, spec, machine));
    if (controller.kind !== 'stateSpace') continue;
    for (const input of Object.keys(controller.targets ?? {}))
      refuse(
        `${path}.targets`,
        !inputs.includes(input) && `names ${quote(input)}, which is none of its inputs`,
      );
    const states = matrices.A.length;
    const sizes = {
      A: [states, states],
      B: [states, inputs.length],
      C: [states && outputs.length, states],
      D: [outputs.length, inputs.length],
    };
    for (const [key, [rows, columns]] of Object.entries(sizes)) {
      const matrix = matrices[key as keyof typeof sizes];
      const fits = matrix.length === rows && matrix.every(({ length }) => length === columns);
      refuse(`${path}.${key}`, !fits && `must have ${rows} rows of ${columns} numbers`);
    }
  }
}

function checkPlaces(spec: RunSpec, machine: Machine, refuse: Refuse): void {
  for (const [name, { from, toward }] of Object.entries(spec.gaps ? gapLines(machine, spec) : {})) {
    refuse(`gaps.${name}.toward`, !isInsideLimiter(machine, ...toward) && 'must lie inside the limiter');
    const length = distance(from, toward);
    refuse(
      `gaps.${name}.from`,
      !(length > 0 && length < machine.domain.r_max + machine.domain.z_max - machine.domain.z_min) &&
        'must be another place in the machine, in metres',
    );
  }
  for (const [name, point] of Object.entries(spec.fluxPoints ?? {}))
    refuse(`fluxPoints.${name}`, !isInsideLimiter(machine, ...point) && 'must lie inside the limiter');
}

export function checkControl(spec: RunSpec, machine: Machine, refuse: Refuse): void {
  const { supplies = {}, sensors = {}, disturbances = {}, plasma } = spec;
  const outputs = outputsByName(machine, frameLayout(machine, spec));
  const isOutput = (name: string): boolean => outputs.has(name) && !name.startsWith('measured.');
  for (const name of Object.keys(supplies))
    refuse('supplies', name !== EVERY_COIL && coilProblem(name, spec, machine));
  for (const [name, sensor] of Object.entries(sensors)) {
    const parts = { loops: machine.flux_loops, probes: machine.probes }[name];
    const exists = Array.isArray(parts) ? parts.length > 0 : isOutput(name);
    refuse('sensors', !exists && `names ${quote(name)}, which is no output like zmaxis or gaps.outer`);
    refuse(`sensors.${name}.failsTo`, 'failsTo' in sensor && !('failsAt' in sensor) && 'needs failsAt');
  }
  for (const [name, { kind }] of Object.entries(disturbances)) {
    const hasHeat = plasma.kind === 'kinetic' && plasma.evolveTemperatures;
    refuse(`disturbances.${name}`, kind === 'pressureDrop' && !hasHeat && 'needs temperatures that evolve');
    const hasWall = machine.passives.length > 0 || spec.drives.some((drive) => drive !== 'current');
    refuse(`disturbances.${name}`, kind === 'displacement' && !hasWall && 'needs a machine with a wall');
  }
  checkPositionLoops(spec, machine, refuse);
  checkSlowLoops(spec, machine, refuse);
  checkSourceLoops(spec, refuse);
  checkOwnControllers(spec, machine, isOutput, refuse);
  checkPlaces(spec, machine, refuse);
}
