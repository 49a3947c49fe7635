// Chooses coils for feedback by their effect on the plasma.
import { range, sum } from 'es-toolkit';
import type { WasmField } from '../engine/field';
import type { Point } from '../model/geometry/curves';
import { totalTurns, windingsOf, type Machine } from '../model/machine';
import type { CoilLimit, SolvedPlasma } from './goals';

/** How much a push across the wanted direction counts against a choice. */
const CROSS_PENALTY = 1.5;
/** A coil that is this near its limit has little to give. */
const NEARLY_FULL = 0.9;

/**
 * Single coils and pairs for each feedback loop, best first: by the field that an ampere-turn makes across the
 * plasma's core, less what it makes in the other direction. A vertical pair is driven oppositely.
 */
export function feedbackChoices(
  field: WasmField,
  { coils }: Machine,
  { map, minorRadius, coilCurrents }: SolvedPlasma,
  limits: readonly CoilLimit[],
): Record<'vertical' | 'radial', number[][]> {
  const core = range(8).map((i): Point => {
    const angle = (i * Math.PI) / 4;
    return [
      map.axis[0] + (minorRadius * Math.cos(angle)) / 2,
      map.axis[1] + (minorRadius * Math.sin(angle)) / 2,
    ];
  });
  const pushes = coils.map((coil) => {
    const { radial, vertical } = field.at(windingsOf(coil, 1 / totalTurns(coil)), core);
    // A radial field pushes vertically, and a vertical one radially.
    return { vertical: sum([...radial]), radial: sum([...vertical]) };
  });
  const isFull = (i: number): boolean =>
    Math.abs(coilCurrents[i]) > NEARLY_FULL * (limits[i]?.maxCurrent ?? Infinity);
  const choices = coils.flatMap((_, i) => [[i], ...range(i).map((other) => [other, i])]);
  const ranked = (
    along: 'vertical' | 'radial',
    across: 'vertical' | 'radial',
    secondSign: number,
  ): number[][] => {
    const push = ([first, second]: number[], direction: 'vertical' | 'radial'): number =>
      Math.abs(pushes[first][direction] + secondSign * (pushes[second]?.[direction] ?? 0));
    // A partner that adds little would only disturb the shape and the current.
    const isShared = (choice: number[]): boolean =>
      choice.length === 1 || choice.every((coil) => push([coil], along) < 0.8 * push(choice, along));
    return choices
      .filter((choice) => isShared(choice) && push(choice, along) > push(choice, across) / 2)
      .map((choice) => ({ choice, score: push(choice, along) - CROSS_PENALTY * push(choice, across) }))
      .sort((a, b) => Number(a.choice.some(isFull)) - Number(b.choice.some(isFull)) || b.score - a.score)
      .map(({ choice }) => choice);
  };
  return { vertical: ranked('vertical', 'radial', -1), radial: ranked('radial', 'vertical', 1) };
}
