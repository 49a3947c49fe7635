import { range, sum } from 'es-toolkit/math';
import { areaAndCentroid } from '../../model/geometry/outline';
import type { Machine } from '../../model/machine';

/** Of a wall segment as one closed loop [Ω]. */
export function passiveResistance({ polygon, resistivity }: Machine['passives'][number]): number {
  const { area, centroid } = areaAndCentroid(polygon);
  return (2 * Math.PI * centroid[0] * resistivity) / area;
}

/** The wall segments that a name stands for: itself, or else all that are called NAME.1, NAME.2 and so on. */
export function segmentsByName({ passives }: Machine): Map<string, number[]> {
  const indices = range(passives.length);
  const named = (nameOf: (name: string) => string): Map<string, number[]> => {
    const groups = new Map<string, number[]>();
    for (const i of indices) {
      const name = nameOf(passives[i].name);
      if (!groups.get(name)?.push(i)) groups.set(name, [i]);
    }
    return groups;
  };
  return new Map([...named((name) => name.replace(/\.\d+$/, '')), ...named((name) => name)]);
}

/** Of each wall segment [A]. A group's is shared equally, and a total as a uniform loop voltage would drive it. */
export function segmentCurrents(machine: Machine, given: number | Record<string, number> = 0): number[] {
  const { passives } = machine;
  if (typeof given !== 'number') {
    const currents = passives.map(() => 0);
    const groups = segmentsByName(machine);
    for (const [name, total] of Object.entries(given)) {
      const members = groups.get(name)!;
      for (const i of members) currents[i] += total / members.length;
    }
    return currents;
  }
  const conductances = passives.map((segment) => 1 / passiveResistance(segment));
  const total = sum(conductances);
  return conductances.map((conductance) => (given * conductance) / total);
}
