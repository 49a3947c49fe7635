import type { DataFile } from '../../../hdf5/openDataFile';
import { INPUT_GROUP, OUTPUT_GROUP } from '../../../hdf5/output/format';
import { frameBox } from '../../../model/files/box';
import { openIfPresent } from '../sourceArray';
import { candidate, type Candidates } from './candidate';

const OUTLINES: Record<string, string> = { TCV: 'VESSELS', TCC: 'COILS', TCL: 'LIMITER' };
const BOUNDARIES: Record<string, string> = { PBP: 'BDRY', SEPARATRIX: 'SEPARATRIX' };
const POINTS: Record<string, string> = { MCE: 'MAXIS', XP1PE: 'XPT1', XP2PE: 'XPT2' };
/** The stem of the numbered signals, and the first number. */
const NUMBERED: Record<string, [stem: string, first: string]> = {
  COIL_CURRENTS: ['F', '01'],
  PASSIVE_CURRENTS: ['PASSIVE_CURRENTS', '01'],
  FLUX_LOOPS: ['VLOOPS', '01'],
  PROBES: ['PROBES', '001'],
  ...Object.fromEntries(
    ['POWER_BALANCE', 'COIL_VOLTAGES', 'COIL_SATURATION', 'GAPS', 'POINT_FLUXES'].map((stem) => [
      stem,
      [stem, '01'],
    ]),
  ),
};
const REQUESTED = `${INPUT_GROUP}/F*/data`;

const data = (signal: string): string => `${OUTPUT_GROUP}/${signal}/data`;
const dim = (signal: string, axis = 0): string => `${OUTPUT_GROUP}/${signal}/dim_${axis}`;

/** NSFsim does not say whether its requested signals are currents or voltages, but only currents are followed. */
function requestsCurrents(file: DataFile): boolean {
  const [requested, actual] = [REQUESTED, data('F*')].map((source) => openIfPresent(file, source));
  if (!requested || !actual || requested.shape.length !== 2 || actual.shape.length !== 2) return false;
  if (requested.unit !== null) return requested.unit !== 'V';
  const [asked, got] = [requested, actual].map(
    ({ address, shape }) => file.read(address, frameBox(shape, shape[1] - 1, 1)).values,
  );
  const followed = got.filter((current, i) => current !== 0 && Math.abs(asked[i] / current - 1) < 0.01);
  return 2 * followed.length > got.filter((current) => current !== 0).length;
}

/** NSFsim's output, and ours. */
export function nsfsimCandidates(file: DataFile): Candidates {
  return function* ({ key, kind }) {
    if (key === 'MEP') {
      const map = {
        y: data('PSIRZ'),
        x: dim('PSIRZ'),
        extra_dimension1: dim('PSIRZ', 2),
        extra_dimension2: dim('PSIRZ', 1),
      };
      yield candidate({ ...map, y1: data('PMAG'), y2: data('PSISEP') });
      yield candidate(map);
    } else if (key in BOUNDARIES) {
      yield candidate({ y: data(BOUNDARIES[key]), x: dim(BOUNDARIES[key]) });
    } else if (key in OUTLINES) {
      yield candidate({ x: dim(OUTLINES[key]), y: data(OUTLINES[key]) });
    } else if (key in POINTS) {
      const [r, z] = [`R${POINTS[key]}`, `Z${POINTS[key]}`];
      yield candidate({ y1: data(r), y2: data(z), x: dim(r) });
    } else if (key in NUMBERED) {
      const [stem, first] = NUMBERED[key];
      for (const x of [dim(stem + first), dim(`${stem}*`)]) {
        const traces = candidate({ y: data(`${stem}*`), x });
        if (stem === 'F' && requestsCurrents(file))
          yield [...traces, { variable: 'y1', source: REQUESTED, source_unit: 'A' }];
        yield traces;
      }
    } else if (kind === 'profile') {
      yield candidate({ y: data(key), x: dim(key, 1), extra_dimension: dim(key) });
    } else {
      yield candidate({ y: data(key), x: dim(key) });
    }
  };
}
