import type { Bounds } from '../model/geometry/outline';
import { evenlySpaced, type Grid } from '../model/geometry/polylines';
import type { FieldCoil } from '../model/geometry/vacuumField';
import { ringsOf, type FieldKernel } from './field';

export interface FieldGrids {
  flux: Grid;
  /** Of the poloidal field [T]. */
  strength: Grid;
}

interface Sums {
  place: string;
  coils: readonly FieldCoil[];
  /** The ampere-turns of all that was added and taken away, which the rounding errors go with. */
  turnover: number;
  values: Record<'flux' | 'radial' | 'vertical', Float64Array>;
}

const MOST_TURNOVER = 100;

const ampereTurnsOf = (coils: readonly FieldCoil[]): number =>
  coils.reduce((sum, coil) => sum + Math.abs(coil.ampereTurns), 0);

/** The coils whose field, added to that of `before`, gives that of `after`. */
function difference(before: readonly FieldCoil[], after: readonly FieldCoil[]): FieldCoil[] {
  const changes = new Map<string, FieldCoil>();
  const add = ({ corners, ampereTurns }: FieldCoil, sign: number): void => {
    const place = String(corners);
    changes.set(place, { corners, ampereTurns: (changes.get(place)?.ampereTurns ?? 0) + sign * ampereTurns });
  };
  for (const coil of before) add(coil, -1);
  for (const coil of after) add(coil, 1);
  return [...changes.values()].filter(({ ampereTurns }) => ampereTurns !== 0);
}

/** Maps the coils' field. It keeps the last map, so that a drag costs the dragged coils only. */
export class FieldMapper {
  private last?: Sums;

  constructor(readonly kernel: FieldKernel) {}

  /** One call at a time. */
  async map(coils: readonly FieldCoil[], area: Bounds, columns: number, rows: number): Promise<FieldGrids> {
    const [x, y] = [evenlySpaced(area.left, area.right, columns), evenlySpaced(area.bottom, area.top, rows)];
    const count = columns * rows;
    const place = JSON.stringify([area, columns, rows]);
    let sums = this.last?.place === place ? this.last : undefined;
    let change = sums ? difference(sums.coils, coils) : coils;
    if (!sums || change.length >= coils.length || sums.turnover > MOST_TURNOVER * ampereTurnsOf(coils)) {
      const [flux, radial, vertical] = [0, 1, 2].map(() => new Float64Array(count));
      sums = { place, coils, turnover: 0, values: { flux, radial, vertical } };
      change = coils;
    }

    const rings = ringsOf(change);
    if (rings.length > 0) {
      const r = new Float32Array(count).map((_, i) => x[i % columns]);
      const z = new Float32Array(count).map((_, i) => y[Math.floor(i / columns)]);
      const added = await this.kernel.evaluate(rings, r, z);
      for (const name of ['flux', 'radial', 'vertical'] as const) {
        const [sum, part] = [sums.values[name], added[name]];
        for (let i = 0; i < count; i++) sum[i] += part[i];
      }
    }
    this.last = { ...sums, coils, turnover: sums.turnover + ampereTurnsOf(change) };
    const { flux, radial, vertical } = sums.values;
    const strength = new Float32Array(count).map((_, i) => Math.sqrt(radial[i] ** 2 + vertical[i] ** 2));
    return { flux: { x, y, values: Float32Array.from(flux) }, strength: { x, y, values: strength } };
  }
}
