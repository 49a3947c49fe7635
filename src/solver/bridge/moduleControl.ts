// The control system as the module reads it: by indices and places in the frame, where the spec has names.
import type { Machine } from '../../model/machine';
import { fingerprint } from '../../model/text/fingerprint';
import { LONGEST_STRIDE, type Controllers, type Sensor } from '../control';
import { isMagneticSensor, type FrameLayout } from '../frame';
import { gapLines } from '../gaps';
import { asMeasured, outputsByName } from '../namedOutputs';
import type { RunSpec } from '../runSpec';
import { suppliesOf } from '../supplies';
import { valuesOf } from '../waveform';

interface ModuleSensor extends Sensor {
  name: string;
  from: number;
  to: number;
  seed: number;
}

function moduleSensors(
  { sensors = {}, seed = 0 }: RunSpec,
  machine: Machine,
  layout: FrameLayout,
): ModuleSensor[] {
  if (Object.keys(sensors).length === 0) return [];
  const outputs = outputsByName(machine, layout);
  return [...outputs.values()].flatMap(({ name, offset, scale }) => {
    const shared = isMagneticSensor(name) ? sensors[name.split('.')[0]] : undefined;
    if (!shared && !Object.hasOwn(sensors, name)) return [];
    const sensor: Sensor = { ...shared, ...sensors[name] };
    const inFrame = (value?: number): number | undefined => value && value / scale;
    return {
      ...sensor,
      noise: inFrame(sensor.noise),
      offset: inFrame(sensor.offset),
      failsTo: inFrame(sensor.failsTo),
      name,
      from: offset,
      to: asMeasured(name, outputs).offset,
      // By its name, so that adding a sensor leaves the others' noise as it was.
      seed: parseInt(fingerprint([seed, name]), 36),
    };
  });
}

function moduleControllers(
  spec: RunSpec,
  machine: Machine,
  sensors: ModuleSensor[],
  gapNames: string[],
): object {
  const { radial, vertical, current, shape, density, energy } = spec.controllers;
  const sensorOf = (output: string): number => sensors.findIndex(({ name }) => name === output);
  const sourceLoop = (loop: Controllers['density'], output: string): object | undefined =>
    loop && { ...loop, source: Object.keys(spec.sources).indexOf(loop.source), sensor: sensorOf(output) };
  const slowLoops = [current, shape].filter((loop) => loop !== undefined);
  return {
    radial: radial && { ...radial, gauge: sensors[sensorOf('rmaxis')] },
    vertical: vertical && { ...vertical, gauge: sensors[sensorOf('zmaxis')] },
    current: current && { ...current, sensor: sensorOf('ip') },
    shape: shape && {
      ...shape,
      outlinePoints: valuesOf(shape.outline?.r)[0]?.length,
      xPointCount: valuesOf(shape.xPoints?.r)[0]?.length,
      gaps: Object.fromEntries(
        gapNames.map((name) => [name, Object.hasOwn(shape.gaps, name) ? shape.gaps[name] : undefined]),
      ),
      gapSensors: gapNames.map((name) => sensorOf(`gaps.${name}`)),
    },
    density: sourceLoop(density, 'edens_avg'),
    energy: sourceLoop(energy, 'stored_energy'),
    speed: shape?.speed ?? current?.speed,
    usable: machine.coils.map(({ name }, i) =>
      Number(spec.drives[i] !== 'passive' && slowLoops.some(({ coils }) => coils?.includes(name) ?? true)),
    ),
  };
}

/** A loop that reads a real sensor gets a new error in every step, so each must be solved. */
function readsSensor({ controllers }: RunSpec, sensors: ModuleSensor[]): boolean {
  const { radial, vertical, current, shape, density, energy } = controllers;
  const loops: Record<string, unknown> = {
    rmaxis: radial,
    zmaxis: vertical,
    ip: current,
    gaps: shape,
    edens_avg: density,
    stored_energy: energy,
  };
  return sensors.some(({ name }) => loops[name.split('.')[0]]);
}

/** [s] When something is set to happen that no waveform shows. */
function eventsOf({ disturbances = {}, supplies = {}, controllers }: RunSpec): number[] {
  return [
    ...Object.values(disturbances).map(({ time }) => time),
    ...Object.values(supplies).map(({ failsAt }) => failsAt),
    ...[controllers.radial, controllers.vertical].map((loop) =>
      loop?.kind === 'feedback' ? loop.releaseAt : undefined,
    ),
  ].filter((time) => time !== undefined);
}

export function moduleControl(spec: RunSpec, machine: Machine, layout: FrameLayout): object {
  const gaps = gapLines(machine, spec);
  const sensors = moduleSensors(spec, machine, layout);
  return {
    supplies: suppliesOf(machine, spec),
    sensors,
    gaps,
    fluxPoints: Object.values(spec.fluxPoints ?? {}).flat(),
    disturbances: spec.disturbances ?? {},
    events: eventsOf(spec),
    longestStride: readsSensor(spec, sensors) ? 1 : (spec.longestStride ?? LONGEST_STRIDE),
    corrections: machine.coils.map(() => 0),
    controllers: moduleControllers(spec, machine, sensors, Object.keys(gaps)),
  };
}
