import type { DataFile } from '../../../hdf5/openDataFile';
import { sourceName } from '../../../model/files/source';
import { conversionFactor } from '../../../model/text/units';
import type { IndexEntry } from '../../../model/files/fileIndex';
import { openIfPresent } from '../sourceArray';
import { candidate, type Candidates } from './candidate';

const MOST_TRIED = 3;

/** What laboratories, TRANSP and TORAX call these, in lower case and without underscores. */
const NAMES: Record<string, RegExp> = {
  MEP: /^psi(rz|2d)?$/,
  IP: /^(ip|ipla|iplasma|plasmacurrent|pcur)$/,
  VLOOP: /^(vloop|uloop|loopvoltage)$/,
  BETAP: /^betap(ol)?$/,
  LI: /^li3?$/,
  Q0: /^q(0|axis)$/,
  Q95: /^q95$/,
  KAPPA: /^(kappa|elongation)$/,
  RMAXIS: /^r(maxis|axis|mag)$/,
  ZMAXIS: /^z(maxis|axis|mag)$/,
  EDENS: /^ne$/,
  ETEMP: /^(te|tempel)$/,
  ITEMP: /^(ti|tempion)$/,
  Q: /^q$/,
};

const plainName = (path: string): string => sourceName(path).toLowerCase().replace(/[\s_]/g, '');

/** Guesses for a file of no known layout. They pass the check only where it states the units and has the coordinates. */
export function nameCandidates(file: DataFile, entries: readonly IndexEntry[]): Candidates {
  const datasets = entries
    .filter(({ kind }) => kind === 'dataset')
    .map(({ path }) => ({ path, name: plainName(path) }));
  return function* ({ key, kind }) {
    for (const { path: y } of datasets.filter(({ name }) => NAMES[key]?.test(name)).slice(0, MOST_TRIED)) {
      const axes = (openIfPresent(file, y)?.coordinates() ?? []).flatMap(
        (source) => openIfPresent(file, source) ?? [],
      );
      const time = axes.find(({ unit }) => unit && conversionFactor(unit, 's') !== undefined)?.source;
      const named = (pattern: RegExp): string | undefined =>
        axes.find(({ source }) => pattern.test(plainName(source)))?.source;
      if (kind === 'traces') yield candidate({ y, x: time });
      if (kind === 'profile') yield candidate({ y, x: named(/^(rho|xb?$)/), extra_dimension: time });
      if (kind === 'map') {
        yield candidate({
          y,
          x: time,
          extra_dimension1: named(/^(grid)?r(grid|c?m)?$/),
          extra_dimension2: named(/^(grid)?z(grid|c?m)?$/),
        });
      }
    }
  };
}
