import { mapValues, zip } from 'es-toolkit';
import { withOurSign } from '../../formats/cocos';
import { formatGeqdsk } from '../../formats/geqdsk/geqdsk';
import { frameBox, wholeBox } from '../../model/files/box';
import type { Point } from '../../model/geometry/curves';
import { evenlySpaced } from '../../model/geometry/polylines';
import { signedArea } from '../../model/replica/outline';
import { resample } from '../../solver/track';
import { GraphError, type MapFrame } from '../data';
import { frameAt } from '../times';
import type { FileGraphs } from './fileGraphs';
import { openImas } from './imasFile';
import { readFrame, timesOf } from './readFrame';

const SLICE = 'equilibrium/time_slice[]';
const FIELD = 'equilibrium/vacuum_toroidal_field';

/** As a run's boundary is written. IMAS leaves the direction open. */
function anticlockwise(curve: Point[]): Point[] {
  return signedArea(curve.map(([x, y]) => ({ x, y }))) < 0 ? curve.toReversed() : curve;
}

/** The equilibrium of an OMAS or IMAS file nearest a time [s]. Undefined for any other file. */
export function imasGeqdsk(graphs: FileGraphs, time: number): { text: string; time: number } | undefined {
  const { file } = graphs;
  const imas = openImas(graphs);
  const plan = imas?.planOf('MEP');
  if (!imas || !plan) return undefined;
  const index = frameAt(timesOf(plan)!, time);
  const map = readFrame(plan, index, { value: 'Wb/rad' }) as MapFrame<Float64Array>;

  const missing = new Set<string>();
  function read(node: string, isTimed = true): number[] {
    const array = imas!.find(node);
    const isThere = array && (!isTimed || index < array.shape[0]);
    const box = isThere && (isTimed ? frameBox(array.shape, index) : wholeBox(array.shape));
    const values = box ? [...file.read(array.address, box).values].filter(Number.isFinite) : [];
    if (values.length === 0) missing.add(node.replace(/^equilibrium\/(time_slice\[\]\/)?/, ''));
    return values;
  }
  const psi = read(`${SLICE}/profiles_1d/psi`);
  const names = { f: 'f', pressure: 'pressure', ffprime: 'f_df_dpsi', pprime: 'dpressure_dpsi', q: 'q' };
  const profiles = mapValues(names, (name) => read(`${SLICE}/profiles_1d/${name}`));
  const [ip, axisR, axisZ] = ['ip', 'magnetic_axis/r', 'magnetic_axis/z'].map(
    (name) => read(`${SLICE}/global_quantities/${name}`)[0],
  );
  const [fields, [fieldRadius]] = [read(`${FIELD}/b0`, false), read(`${FIELD}/r0`, false)];
  // The vacuum field has the IDS's times, which need not be those of the slices.
  const fieldTimes = fields.length > 1 ? read('equilibrium/time', false) : [];
  const isTimed = fieldTimes.length === fields.length;
  if (fields.length > 1 && !isTimed) missing.add('a value of vacuum_toroidal_field/b0 for each time');
  const toroidalField = fields[isTimed ? frameAt(Float64Array.from(fieldTimes), map.time!) : 0];
  const boundary = zip(read(`${SLICE}/boundary/outline/r`), read(`${SLICE}/boundary/outline/z`));
  if (missing.size > 0)
    throw new GraphError(`Its equilibrium at ${map.time} s lacks ${[...missing].join(', ')}.`);
  if (!map.isEven) throw new GraphError('Its flux map is on an uneven grid, which the format cannot hold.');
  if (Object.values(profiles).some(({ length }) => length !== psi.length)) {
    throw new GraphError(`Its profiles at ${map.time} s have gaps, or other lengths than profiles_1d/psi.`);
  }

  const { axis, boundary: edge } = map.plasma ?? {
    axis: psi[0] / (2 * Math.PI),
    boundary: psi[psi.length - 1] / (2 * Math.PI),
  };
  if (ip * (edge - axis) === 0) throw new GraphError(`It has no plasma at ${map.time} s.`);
  const { x, y, values } = map.grid;
  const rho = psi.map((flux) => (flux - psi[0]) / (psi[psi.length - 1] - psi[0]));
  const tables = mapValues(profiles, (profile, name) =>
    Float64Array.from(resample({ rho, values: profile }, evenlySpaced(0, 1, x.length)), (value) =>
      name.endsWith('prime') ? 2 * Math.PI * value : value,
    ),
  );
  // Versions 3 and 4 of the dictionary (COCOS 11 and 17) differ in the sign of ψ.
  const equilibrium = withOurSign({
    time: map.time!,
    psi: { values, x, y },
    psiAxis: axis,
    psiSeparatrix: edge,
    // They are not read, since G-EQDSK has no place for them.
    xPoints: [],
    diverted: false,
    ip,
    toroidalField,
    fieldRadius,
    axis: [axisR, axisZ],
    tables,
    boundary: anticlockwise(boundary),
    limiter: imas.limiter(),
  });
  return { text: formatGeqdsk(equilibrium, 'IMAS'), time: map.time! };
}
