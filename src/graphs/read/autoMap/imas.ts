import type { DataFile } from '../../../hdf5/openDataFile';
import { RECTANGULAR_GRID } from '../../../hdf5/read/layouts/imasDictionary';
import type { MappingInput } from '../../mapping';
import type { GraphTemplate } from '../../template';
import { ELEMENT_SHAPES } from '../elementShapes';
import { coordinateAt } from '../sourceArray';
import { candidate, type Candidates } from './candidate';
import type { ImasFinder } from './imasPaths';

const SLICE = 'equilibrium/time_slice[]';
const GLOBAL = `${SLICE}/global_quantities`;
const CORE = 'core_profiles/profiles_1d[]';
const SUMMARY = 'summary/global_quantities';
const WALL = 'wall/description_2d[0]';
const COIL = 'pf_active/coil[]/element[]/geometry';

const GRIDS = `${SLICE}/profiles_2d`;

const xPoints = (index: number): string[] => [
  ...['boundary', 'boundary_separatrix'].map((boundary) => `${SLICE}/${boundary}/x_point[${index}]`),
  `${SLICE}/contour_tree/node[]//x_point_${index + 1}`,
];

/** Where each graph may be, the best first. A geometric graph's node holds `r` and `z`. A selection follows `//`. */
const NODES: Record<string, string[]> = {
  TCV: [
    `${WALL}/vessel/unit[]/element[]/outline`,
    `${WALL}/vessel/unit[]/annular/outline_inner`,
    `${WALL}/vessel/unit[]/annular/centreline`,
  ],
  TCC: ELEMENT_SHAPES.map(({ name, nodes }) => `${COIL}/${name}/${nodes[0]}`.replace(/\/r$/, '')),
  TCL: [`${WALL}/limiter/unit[]/outline`],
  PBP: [`${SLICE}/boundary/outline`, `${SLICE}/boundary_separatrix/outline`, `${SLICE}/boundary/lcfs`],
  MCE: [`${GLOBAL}/magnetic_axis`],
  XP1PE: xPoints(0),
  XP2PE: xPoints(1),
  IP: [`${GLOBAL}/ip`, 'core_profiles/global_quantities/ip', `${SUMMARY}/ip/value`, 'magnetics/ip[0]/data'],
  VLOOP: ['core_profiles/global_quantities/v_loop', `${SUMMARY}/v_loop/value`],
  PLASMA_RESISTANCE: [`${GLOBAL}/plasma_resistance`],
  BETAP: [`${GLOBAL}/beta_pol`, 'core_profiles/global_quantities/beta_pol', `${SUMMARY}/beta_pol/value`],
  LI: [
    `${GLOBAL}/li_3`,
    'core_profiles/global_quantities/li_3',
    `${SUMMARY}/li_3/value`,
    `${SUMMARY}/li/value`,
  ],
  Q0: [`${GLOBAL}/q_axis`],
  Q95: [`${GLOBAL}/q_95`, `${SUMMARY}/q_95/value`],
  BETAN: [`${GLOBAL}/beta_tor_norm`, `${GLOBAL}/beta_normal`, `${SUMMARY}/beta_tor_norm/value`],
  KAPPA: [`${SLICE}/boundary/elongation`, 'summary/boundary/elongation/value'],
  TRI: [`${SLICE}/boundary/triangularity`],
  IS_DIVERTED: [`${SLICE}/boundary/type`],
  RMAXIS: [`${GLOBAL}/magnetic_axis/r`],
  ZMAXIS: [`${GLOBAL}/magnetic_axis/z`],
  RGEO: [`${SLICE}/boundary/geometric_axis/r`],
  AMINOR: [`${SLICE}/boundary/minor_radius`],
  TRI_UPPER: [`${SLICE}/boundary/triangularity_upper`],
  TRI_LOWER: [`${SLICE}/boundary/triangularity_lower`],
  VOLUME: [`${GLOBAL}/volume`],
  STORED_ENERGY: [`${SUMMARY}/energy_thermal/value`],
  TAU_E: [`${SUMMARY}/tau_energy/value`],
  H98: [`${SUMMARY}/h_98/value`],
  GREENWALD_FRACTION: [`${SUMMARY}/greenwald_fraction/value`],
  ZEFF: [`${CORE}/zeff`],
  EDENS: [`${CORE}/electrons/density`, `${CORE}/electrons/density_thermal`],
  ETEMP: [`${CORE}/electrons/temperature`],
  ITEMP: [`${CORE}/t_i_average`, `${CORE}/ion[0]/temperature`],
  Q: [`${SLICE}/profiles_1d/q`, `${CORE}/q`],
  CD_PLASMA: [`${CORE}/j_total`, `${SLICE}/profiles_1d/j_phi`, `${SLICE}/profiles_1d/j_tor`],
  CD_OH: [`${CORE}/j_ohmic`],
  CD_BOOTSTRAP: [`${CORE}/j_bootstrap`],
  CD_TOTAL: [`${CORE}/j_non_inductive`],
  COIL_CURRENTS: ['pf_active/coil[]/current/data'],
  PASSIVE_CURRENTS: ['pf_passive/loop[]/current'],
  FLUX_LOOPS: ['magnetics/flux_loop[]/flux/data', `${SLICE}/constraints/flux_loop[]/measured`],
  PROBES: [
    'magnetics/b_field_pol_probe[]/field/data',
    'magnetics/bpol_probe[]/field/data',
    `${SLICE}/constraints/b_field_pol_probe[]/measured`,
    `${SLICE}/constraints/bpol_probe[]/measured`,
  ],
};

/** Where a file has several grids, or one of another kind, the rectangular one is chosen in each slice. */
function mapNodes(file: DataFile, find: ImasFinder): string[] {
  const kinds = find(`${GRIDS}[]/grid_type/index`);
  if (!kinds) return [0, 1, 2].map((index) => `${GRIDS}[${index}]`);
  const isPlain =
    kinds.shape[1] === 1 &&
    file.read(kinds.address).values.every((kind) => kind === RECTANGULAR_GRID || Number.isNaN(kind));
  return [isPlain ? `${GRIDS}[0]` : `${GRIDS}[]//rectangular`];
}

function* candidatesAt(
  file: DataFile,
  find: ImasFinder,
  { kind, type }: GraphTemplate,
  place: string,
): Generator<MappingInput> {
  const [node, selection] = place.split('//');
  const isGeometric = kind === 'outline' || kind === 'point';
  const main = find(kind === 'map' ? `${node}/psi` : isGeometric ? `${node}/r` : node, selection);
  if (!main) return;
  const y = main.source;
  const at = (path: string): string | undefined =>
    find(path, path.startsWith(node) ? selection : undefined)?.source;

  if (kind === 'outline' && type.name === 'XY') return yield candidate({ x: y, y: at(`${node}/z`) });
  const timeAxis = main.coordinates().findIndex((source) => /[/&.]time$/.test(source ?? ''));
  const time = coordinateAt(file, main, timeAxis)?.source ?? at(`${node.split('/')[0]}/time`);
  if (isGeometric) return yield candidate({ y1: y, y2: at(`${node}/z`), x: time });
  if (kind === 'traces') return yield candidate({ y, x: time });
  if (kind === 'profile') {
    const rho = node.startsWith(CORE) ? `${CORE}/grid/rho_tor_norm` : `${SLICE}/profiles_1d/rho_tor_norm`;
    return yield candidate({ y, x: at(rho), extra_dimension: time });
  }
  const map = {
    y,
    x: time,
    extra_dimension1: at(`${node}/grid/dim1`),
    extra_dimension2: at(`${node}/grid/dim2`),
  };
  const axis = at(`${GLOBAL}/psi_axis`) ?? at(`${GLOBAL}/psi_magnetic_axis`);
  yield candidate({ ...map, y1: axis, y2: at(`${GLOBAL}/psi_boundary`) ?? at(`${SLICE}/boundary/psi`) });
  yield candidate(map);
}

/** OMAS, the HDF5 backend of IMAS, and IMAS netCDF. */
export function imasCandidates(file: DataFile, find: ImasFinder): Candidates {
  return function* (template) {
    const nodes = template.key === 'MEP' ? mapNodes(file, find) : (NODES[template.key] ?? []);
    for (const node of nodes) yield* candidatesAt(file, find, template, node);
  };
}
