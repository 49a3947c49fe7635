import { mapValues } from 'es-toolkit';
import type { RunSpec } from '../../src/solver/runSpec';
import { sampler } from '../../src/solver/waveform';

/** What a spec's waveforms stand at in one step, in the form of changes. A heater that is off has only its power. */
export function valuesAt({ timeStep, signals, sources, controllers, imposed }: RunSpec, step: number) {
  const at = (waveform: any) => sampler<any>(waveform, timeStep)(step);
  return {
    signals: at(signals),
    sources: mapValues(sources, ({ power, position, halfWidth, degree }: any) =>
      at(power) > 0
        ? mapValues({ power, position, halfWidth, degree }, at)
        : at(power) === 0
          ? { power: 0 }
          : undefined,
    ),
    controllers: mapValues(controllers, (controller) => ({ target: at(controller!.target) })),
    imposed: mapValues(imposed, at),
  };
}
