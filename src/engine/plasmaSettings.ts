import { totalTurns, type Machine } from '../model/machine';
import { Setting } from '../model/simulation/codes';
import type { PositionFeedback, SolverSettings } from '../model/simulation/settings';

export function settingsBlock(settings: SolverSettings): Float64Array {
  const { plasma, guess } = settings;
  const kinetic = plasma.kind === 'kinetic' ? plasma : undefined;
  const values: Record<Exclude<keyof typeof Setting, 'count'>, number | boolean | undefined> = {
    timeStep: settings.timeStep,
    plasmaCurrent: settings.plasmaCurrent,
    toroidalField: settings.toroidalField,
    fieldRadius: settings.fieldRadius,
    guessR: guess.r,
    guessZ: guess.z,
    guessHalfWidth: guess.halfWidth,
    guessHalfHeight: guess.halfHeight ?? guess.halfWidth,
    lumpedResistance: plasma.kind === 'lumped' ? plasma.resistance : undefined,
    electronTemperatureAxis: kinetic?.electronTemperature.axis,
    electronTemperatureEdge: kinetic?.electronTemperature.edge,
    ionTemperatureAxis: kinetic?.ionTemperature.axis,
    ionTemperatureEdge: kinetic?.ionTemperature.edge,
    effectiveChargeAxis: kinetic?.effectiveCharge.axis,
    effectiveChargeEdge: kinetic?.effectiveCharge.edge,
    evolveTemperatures: kinetic?.evolveTemperatures,
    evolveDensity: kinetic?.evolveDensity,
    holdAverageDensity: kinetic?.holdAverageDensity,
    uniformResistivity: kinetic?.uniformResistivity,
    uniformDiffusivity: kinetic?.uniformDiffusivity,
    targetR: settings.radialFeedback?.target,
    targetZ: settings.verticalFeedback?.target,
    holdHeight: settings.holdHeight,
    profilePoints: settings.profilePoints,
    meshRatio: settings.meshRatio,
    outlinePoints: settings.outlinePoints,
  };
  return Float64Array.from({ length: Setting.count }, (_, i) =>
    Number(values[Setting[i] as keyof typeof values]),
  );
}

/**
 * Each coil's amperes per ampere-turn that the feedback asks for.
 * @param secondSign 1 to drive a pair alike, −1 oppositely
 */
export function feedbackPattern(
  machine: Machine,
  feedback: PositionFeedback | null,
  secondSign: number,
): Float64Array {
  const pattern = new Float64Array(machine.coils.length);
  feedback?.coils.forEach((coil, i) => {
    pattern[coil] += (i === 0 ? 1 : secondSign) / totalTurns(machine.coils[coil]);
  });
  return pattern;
}
