// The control system as the module reads it: by indices and places in the frame, where the spec has names.
import type { Machine } from '../../model/machine';
import { fingerprint } from '../../model/text/fingerprint';
import type { Controllers, Sensor } from '../control';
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

export function moduleControl(spec: RunSpec, machine: Machine, layout: FrameLayout): object {
  const gaps = gapLines(machine, spec);
  const sensors = moduleSensors(spec, machine, layout);
  return {
    supplies: suppliesOf(machine, spec),
    sensors,
    gaps,
    fluxPoints: Object.values(spec.fluxPoints ?? {}).flat(),
    disturbances: spec.disturbances ?? {},
    corrections: machine.coils.map(() => 0),
    controllers: moduleControllers(spec, machine, sensors, Object.keys(gaps)),
  };
}
