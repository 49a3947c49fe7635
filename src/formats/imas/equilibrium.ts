import { boundsOf } from '../../model/geometry/outline';
import { evenlySpaced } from '../../model/geometry/polylines';
import type { Equilibrium } from '../../solver/equilibrium';
import { inCocos } from '../cocos';
import { tableAt } from '../geqdsk/geqdsk';
import { surfaceAverages } from './surfaceAverages';
import { DICTIONARY_COCOS, Matrix, outlineOf, type Structure } from './tree';

type Given = Equilibrium<ArrayLike<number>>;

const RECTANGULAR = 1n;

function sliceOf(given: Given): Structure {
  const { time, ip, axis, psi, psiAxis, psiSeparatrix, tables, boundary, xPoints, diverted } = inCocos(
    given,
    DICTIONARY_COCOS,
  );
  const [columns, rows] = [psi.x.length, psi.y.length];
  const byRadius = new Float64Array(columns * rows).map(
    (_, i) => psi.values[(i % rows) * columns + Math.floor(i / rows)],
  );
  const q = tables.q;
  const averages = surfaceAverages(given);
  const { left, right, bottom, top } = boundsOf(boundary);
  return {
    time,
    global_quantities: {
      ...{ ip, psi_axis: psiAxis, psi_boundary: psiSeparatrix, q_axis: q[0], q_95: tableAt(q, 0.95) },
      magnetic_axis: { r: axis[0], z: axis[1] },
      volume: averages.volume.at(-1),
      area: averages.area.at(-1),
    },
    boundary: {
      type: BigInt(diverted),
      outline: outlineOf(boundary),
      x_point: xPoints.map(([r, z]) => ({ r, z })),
      geometric_axis: { r: (left + right) / 2, z: (bottom + top) / 2 },
      minor_radius: (right - left) / 2,
      elongation: averages.elongation.at(-1),
    },
    profiles_1d: {
      psi: evenlySpaced(psiAxis, psiSeparatrix, q.length),
      ...{
        q,
        f: tables.f,
        pressure: tables.pressure,
        f_df_dpsi: tables.ffprime,
        dpressure_dpsi: tables.pprime,
      },
      ...averages,
      dvolume_dpsi: averages.dvolume_dpsi.map((value) => value * Math.sign(ip)),
    },
    profiles_2d: [
      {
        grid_type: { index: RECTANGULAR, name: 'rectangular' },
        grid: { dim1: Float64Array.from(psi.x), dim2: Float64Array.from(psi.y) },
        psi: new Matrix(byRadius, [columns, rows]),
      },
    ],
  };
}

/** With the `time` that `equilibrium` and `core_profiles` share. */
export function vacuumFieldOf(equilibria: readonly Given[]): Structure {
  const r0 = equilibria[0].fieldRadius;
  return {
    time: Float64Array.from(equilibria, ({ time }) => time),
    vacuum_toroidal_field: {
      r0,
      b0: Float64Array.from(
        equilibria,
        ({ toroidalField, fieldRadius }) => (toroidalField * fieldRadius) / r0,
      ),
    },
  };
}

export const equilibriumIds = (equilibria: readonly Given[], onSlice?: () => void): Structure => ({
  ...vacuumFieldOf(equilibria),
  time_slice: equilibria.map((each) => (onSlice?.(), sliceOf(each))),
});
