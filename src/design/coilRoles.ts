// Chooses coils for a job by their effect on the plasma.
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

const dot = (a: number[], b: number[]): number => sum(a.map((value, i) => value * b[i]));

/** Gauss–Jordan elimination of a positive definite system, each row ending in its right side. */
function solve(rows: number[][]): number[] {
  rows.forEach((pivot, k) => {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[k] / pivot[k];
      pivot.forEach((value, i) => (row[i] -= factor * value));
    }
  });
  return rows.map((row, k) => row[rows.length] / row[k]);
}

/** The cost of an ampere-turn, as a share of the flux that it makes from the plasma's own radius. */
const ECONOMY = 2e-3;

/**
 * Amperes per turn in each coil that together link one weber with every point of the boundary, as nearly as they
 * can. Such a pattern acts as a transformer and leaves the shape alone.
 */
export function transformerPattern(field: WasmField, { coils }: Machine, plasma: SolvedPlasma): number[] {
  const points = plasma.boundary.filter((_, i) => i % 8 === 0);
  const fluxes = coils.map((coil) =>
    Array.from(field.at(windingsOf(coil, 1 / totalTurns(coil)), points).flux, (psi) => 2 * Math.PI * psi),
  );
  const cost = points.length * (ECONOMY * 2e-7 * Math.PI * plasma.map.axis[0]) ** 2;
  const ampereTurns = solve(
    fluxes.map((flux, i) => [
      ...fluxes.map((other, k) => dot(flux, other) + (i === k ? cost : 0)),
      sum(flux),
    ]),
  );
  const linked = dot(ampereTurns, fluxes.map(sum)) / points.length;
  return ampereTurns.map((value, i) => value / linked / totalTurns(coils[i]));
}
