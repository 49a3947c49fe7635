// The graphs that every workspace has. Mappings and layouts are stored by key, so a key never changes.
import { PROFILES, SCALARS, signalName, type Quantity, type QuantityGroup } from '../solver/quantities';
import type { GraphTemplate, GraphVariable, GroupTemplate, VariableName } from './template';

/** The first of each list is the default. */
export const UNITS = {
  time: ['s', 'ms', 'µs', 'ns'],
  length: ['m', 'cm', 'mm'],
  number: ['1'],
  current: ['A', 'kA', 'MA'],
  voltage: ['V', 'mV'],
  resistance: ['Ω', 'µΩ'],
  rate: ['1/s'],
  density: ['m⁻³', '1e19 m⁻³', '1e20 m⁻³', 'cm⁻³'],
  temperature: ['eV', 'keV'],
  currentDensity: ['A/m²', 'MA/m²', 'kA/cm²'],
  flux: ['Wb', 'Wb/rad', '1e-5 Wb/rad'],
  loopFlux: ['Wb', 'Wb/rad', 'mWb'],
  field: ['T', 'mT', 'G'],
  volume: ['m³'],
  energy: ['J', 'kJ', 'MJ'],
  power: ['W', 'kW', 'MW'],
  powerDensity: ['W/m³', 'MW/m³'],
  pressure: ['Pa', 'kPa'],
  diffusivity: ['m²/s'],
} satisfies Record<string, string[]>;

/** For each unit of the solver's quantities. */
const UNITS_LIKE: Record<string, string[]> = {
  ...Object.fromEntries(Object.values(UNITS).map((units) => [units[0], units])),
  Ohm: UNITS.resistance,
  'm^3': UNITS.volume,
  'm^-3': UNITS.density,
  'A/m^2': UNITS.currentDensity,
  'Wb/rad': UNITS.flux,
  'W/m^3': UNITS.powerDensity,
  'm^2/s': UNITS.diffusivity,
};

/** The Layered View's layers, of which the first is the primary. */
export const DEFAULT_LAYERS = ['MEP', 'TCV', 'TCC', 'TCL', 'PBP', 'MCE', 'XP1PE', 'XP2PE'] as const;

type Entry = Pick<GraphTemplate, 'key' | 'name' | 'type' | 'kind' | 'variables'>;

function needs(variable: VariableName, parameter: string, units: string[], dimension = 1): GraphVariable {
  return { variable, parameter, unit: units[0], units, dimension, required: true };
}

function mayHave(...args: Parameters<typeof needs>): GraphVariable {
  return { ...needs(...args), required: false };
}

const TIME = needs('x', 'Time', UNITS.time);

function entry(type: Entry['type']['name'], kind: Entry['kind']) {
  return (key: string, name: string, ...variables: GraphVariable[]): Entry => ({
    key,
    name,
    type: { name: type },
    kind,
    variables,
  });
}

const trace = (key: string, name: string, symbol: string, units = UNITS.number): Entry =>
  entry('0D', 'traces')(key, name, needs('y', symbol, units), TIME);

const traces = (
  key: string,
  name: string,
  symbol: string,
  units: string[],
  ...more: GraphVariable[]
): Entry => entry('0D', 'traces')(key, name, needs('y', symbol, units, 2), TIME, ...more);

const profile = (key: string, name: string, symbol: string, units = UNITS.number): Entry =>
  entry('1D', 'profile')(
    key,
    name,
    needs('y', symbol, units, 2),
    needs('x', 'ρ', UNITS.number),
    needs('extra_dimension', 'Time', UNITS.time),
  );

const outline = (key: string, name: string): Entry =>
  entry('XY', 'outline')(key, name, needs('x', 'R', UNITS.length), needs('y', 'Z', UNITS.length));

const point = (key: string, name: string): Entry =>
  entry('XY', 'point')(key, name, needs('y1', 'R', UNITS.length), needs('y2', 'Z', UNITS.length), TIME);

function boundary(key: string, name: string): Entry {
  return entry('PB', 'outline')(
    key,
    name,
    mayHave('y', '(R, Z) pairs', UNITS.length, 3),
    mayHave('y1', 'R', UNITS.length, 2),
    mayHave('y2', 'Z', UNITS.length, 2),
    TIME,
  );
}

const graphOf = (kind: typeof trace, row: Quantity): Entry =>
  kind(signalName(row), row.title, row.symbol, UNITS_LIKE[row.unit] ?? [row.unit]);

/** A group of the solver's scalars. Time is their axis, and has no graph. */
const scalars = (group: QuantityGroup): Entry[] =>
  Object.values(SCALARS).flatMap((row) =>
    row.group === group && row !== SCALARS.time ? graphOf(trace, row) : [],
  );

const ENTRIES: Record<string, Entry[]> = {
  Equilibrium: [
    entry('2D', 'map')(
      'MEP',
      'Magnetic equilibrium',
      needs('y', 'Poloidal flux', UNITS.flux, 3),
      TIME,
      needs('extra_dimension1', 'R', UNITS.length),
      needs('extra_dimension2', 'Z', UNITS.length),
      mayHave('y1', 'Axis flux', UNITS.flux),
      mayHave('y2', 'Boundary flux', UNITS.flux),
    ),
    outline('TCV', 'Tokamak configuration: vessel'),
    outline('TCC', 'Tokamak configuration: coils'),
    outline('TCL', 'Tokamak configuration: limiter'),
    boundary('PBP', 'Plasma boundary'),
    point('MCE', 'Magnetic centre evolution'),
    point('XP1PE', 'X-point 1 position evolution'),
    point('XP2PE', 'X-point 2 position evolution'),
    boundary('SEPARATRIX', 'Separatrix'),
  ],
  Global: scalars('Global'),
  Shape: [
    ...scalars('Shape'),
    traces('GAPS', 'Gaps to the wall', 'Gap', UNITS.length),
    traces('POINT_FLUXES', 'Flux at chosen points', 'Flux', UNITS.flux),
  ],
  Profiles: Object.values(PROFILES).map((row) => graphOf(profile, row)),
  Coils: [
    traces(
      'COIL_CURRENTS',
      'Coil currents',
      'Current',
      UNITS.current,
      mayHave('y1', 'Requested current', UNITS.current, 2),
    ),
    traces('COIL_VOLTAGES', 'Coil voltages', 'Voltage', UNITS.voltage),
    traces('COIL_SATURATION', 'Saturation of the supplies', 'Share', UNITS.number),
    traces('PASSIVE_CURRENTS', 'Passive currents', 'Current', UNITS.current),
  ],
  Magnetics: [
    traces('FLUX_LOOPS', 'Flux loops', 'Flux', UNITS.loopFlux),
    traces('PROBES', 'Magnetic probes', 'Field', UNITS.field),
  ],
  Energy: [traces('POWER_BALANCE', 'Power balance', 'Power', UNITS.power), ...scalars('Energy')],
  Pedestal: scalars('Pedestal'),
  Density: scalars('Density'),
  Flux: scalars('Flux'),
  Solver: scalars('Solver'),
};

export const GROUP_TEMPLATES: GroupTemplate[] = Object.keys(ENTRIES).map((name, i) => ({
  id: name.toLowerCase(),
  name,
  display_order: i + 1,
  hidden: false,
}));

/** In the order of the groups, and then in their own. */
export const GRAPH_TEMPLATES: GraphTemplate[] = GROUP_TEMPLATES.flatMap((group) =>
  ENTRIES[group.name].map((own, i): GraphTemplate => {
    const label = (name: VariableName): string | null =>
      own.variables.find(({ variable }) => variable === name)?.parameter ?? null;
    const isMoving = own.kind === 'point' || own.type.name === 'PB';
    return {
      id: own.key,
      ...own,
      group,
      display_order: i + 1,
      x_label: label(isMoving ? 'y1' : 'x')!,
      y_label: label(isMoving ? 'y2' : 'y')!,
      extra_dimension_label: label(isMoving ? 'x' : 'extra_dimension'),
      extra_dimension1_label: label('extra_dimension1'),
      extra_dimension2_label: label('extra_dimension2'),
    };
  }),
);

export function findTemplate(id: string): GraphTemplate | undefined {
  return GRAPH_TEMPLATES.find((template) => template.id === id);
}
