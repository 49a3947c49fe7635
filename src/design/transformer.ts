// Replaces the artificial loop voltage by a ramp of the machine's own coils.
import { mean } from 'es-toolkit';
import type { WasmField } from '../engine/field';
import type { Solver } from '../solver/solver';
import { Scalar } from '../solver/frame';
import { transformerPattern } from './coilRoles';
import type { Plan } from './presetSpec';
import { tryScenario, type Settled } from './settle';
import { DesignError, type Trial } from './trial';

/** Shares of the run at which the ramp may change its slope. The wall delays it at first. */
const KNOTS = [0.05, 0.2, 0.5, 1];
const CORRECTIONS = 2;

/** The flux that the artificial voltage has supplied by each knot [Wb]. */
function suppliedFlux({ frames }: Trial, duration: number): number[] {
  const voltages = frames.slice(1).map((frame) => frame[Scalar.artificialVoltage]);
  return KNOTS.map(
    (share) => share * duration * mean(voltages.slice(0, Math.round(share * voltages.length))),
  );
}

/** Each run with the current held shows what the ramp still lacks. None if the ramp's stray field upsets the plasma. */
export function transformerRamp(solver: Solver, field: WasmField, settled: Settled): Plan['ramp'] {
  const { scenario, plan } = settled;
  const pattern = transformerPattern(field, solver.machine, settled.trial.plasma);
  const rampFor = (swings: number[]): Plan['ramp'] =>
    KNOTS.map((share, k) => ({ share, currents: pattern.map((amperes) => -swings[k] * amperes) }));
  let swings = suppliedFlux(settled.trial, plan.duration);
  for (let round = 0; round < CORRECTIONS; round++) {
    const ramped = tryScenario(solver, scenario, { ...plan, ramp: rampFor(swings) });
    if (ramped instanceof DesignError) return undefined;
    const lacking = suppliedFlux(ramped.trial, plan.duration);
    swings = swings.map((swing, k) => swing + lacking[k]);
  }
  return rampFor(swings);
}
