// The graphs that every workspace has. Mappings and layouts are stored by key, so a key never changes.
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
} satisfies Record<string, string[]>;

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
    entry('PB', 'outline')(
      'PBP',
      'Plasma boundary',
      mayHave('y', '(R, Z) pairs', UNITS.length, 3),
      mayHave('y1', 'R', UNITS.length, 2),
      mayHave('y2', 'Z', UNITS.length, 2),
      TIME,
    ),
    point('MCE', 'Magnetic centre evolution'),
    point('XP1PE', 'X-point 1 position evolution'),
    point('XP2PE', 'X-point 2 position evolution'),
  ],
  Global: [
    trace('IP', 'Plasma current', 'Ip', UNITS.current),
    trace('VLOOP', 'Loop voltage', 'Vloop', UNITS.voltage),
    trace('PLASMA_RESISTANCE', 'Plasma resistance', 'Resistance', UNITS.resistance),
    trace('BETAP', 'Poloidal beta', 'βp'),
    trace('LI', 'Internal inductance', 'li'),
    trace('Q0', 'Safety factor on the axis', 'q0'),
    trace('Q95', 'Safety factor q95', 'q95'),
  ],
  Shape: [
    trace('KAPPA', 'Elongation', 'κ'),
    trace('TRI', 'Triangularity', 'δ'),
    trace('IS_DIVERTED', 'Diverted or limited', 'Diverted'),
    trace('RMAXIS', 'Magnetic axis: R', 'R', UNITS.length),
    trace('ZMAXIS', 'Magnetic axis: Z', 'Z', UNITS.length),
    trace('GAMMA', 'Growth rate', 'γ', UNITS.rate),
  ],
  Profiles: [
    profile('EDENS', 'Electron density', 'ne', UNITS.density),
    profile('ETEMP', 'Electron temperature', 'Te', UNITS.temperature),
    profile('ITEMP', 'Ion temperature', 'Ti', UNITS.temperature),
    profile('Q', 'Safety factor profile', 'q'),
    profile('CD_PLASMA', 'Current density: total', 'j', UNITS.currentDensity),
    profile('CD_OH', 'Current density: ohmic', 'j', UNITS.currentDensity),
    profile('CD_BOOTSTRAP', 'Current density: bootstrap', 'j', UNITS.currentDensity),
    profile('CD_CD', 'Current density: driven', 'j', UNITS.currentDensity),
    profile('CD_TOTAL', 'Current density: non-inductive', 'j', UNITS.currentDensity),
  ],
  Coils: [
    traces(
      'COIL_CURRENTS',
      'Coil currents',
      'Current',
      UNITS.current,
      mayHave('y1', 'Requested current', UNITS.current, 2),
    ),
    traces('PASSIVE_CURRENTS', 'Passive currents', 'Current', UNITS.current),
  ],
  Magnetics: [
    traces('FLUX_LOOPS', 'Flux loops', 'Flux', UNITS.loopFlux),
    traces('PROBES', 'Magnetic probes', 'Field', UNITS.field),
  ],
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
