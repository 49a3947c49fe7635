// A machine file from the `pf_active`, `pf_passive`, `magnetics` and `wall` of an OMAS or IMAS file.
import { groupBy, sumBy } from 'es-toolkit';
import { areaAndCentroid, boundsOf } from '../../model/geometry/outline';
import type { CoilPart } from '../../model/machine';
import { STAINLESS_STEEL, WINDING_RESISTIVITY } from '../../model/materials';
import { listed } from '../../model/text/listed';
import { GraphError } from '../data';
import { ELEMENT_SHAPES, type Point } from './elementShapes';
import type { FileGraphs } from './fileGraphs';
import { elementsOf, type Element } from './imasElements';
import { openImas, type ImasFile } from './imasFile';

const MOST_NAMED = 8;

interface Conductor {
  name: string;
  /** NaN where the file has none. */
  resistance: number;
  resistivity: number;
  elements: { polygon: Point[]; turns: number }[];
}

/** The length of its ring over its area [1/m]. */
function slenderness(polygon: Point[]): number {
  const { area, centroid } = areaAndCentroid(polygon);
  return (2 * Math.PI * centroid[0]) / Math.abs(area);
}

function partOf({ polygon, turns }: Conductor['elements'][number]): CoilPart {
  const { left, right, bottom, top } = boundsOf(polygon);
  const [width, height] = [right - left, top - bottom];
  const isRectangle = Math.abs(areaAndCentroid(polygon).area) > (1 - 1e-9) * width * height;
  return isRectangle
    ? { r: (left + right) / 2, z: (bottom + top) / 2, width, height, turns }
    : { polygon, turns };
}

function conductorsOf(graphs: FileGraphs, { find }: ImasFile, list: string, noun: string): Conductor[] {
  const { file } = graphs;
  const anchor = ELEMENT_SHAPES.map(({ name, nodes }) =>
    find(`${list}/element[]/geometry/${name}/${nodes[0]}`),
  ).find(Boolean);
  if (!anchor) return [];
  const names = file.labelsOf(anchor.address);
  const [resistances, resistivities] = ['resistance', 'resistivity']
    .map((node) => find(`${list}/${node}`))
    .map((array) => (array ? file.read(array.address).values : []));
  return Object.values(groupBy(elementsOf({ file }, anchor)!, ({ owner }) => owner)).map((elements) => {
    const [{ owner }] = elements;
    const name = names?.[owner]?.trim() || `${noun} ${owner + 1}`;
    const whole = ({ rings, turns = NaN }: Element): Conductor['elements'][number] => {
      if (!rings) throw new GraphError(`It gives no complete shape for an element of ${name}.`);
      return { polygon: rings[0], turns };
    };
    return {
      name,
      resistance: resistances[owner] ?? NaN,
      resistivity: resistivities[owner] ?? NaN,
      elements: elements.map(whole),
    };
  });
}

/** Of a loop, at its first place. Those without a place are left out. */
function sensorsOf(
  { file }: FileGraphs,
  { find }: ImasFile,
  list: string,
  nodes: string[],
): { name: string; values: number[] }[] {
  const arrays = nodes.map((node) => find(`magnetics/${list}[]/${node}`));
  if (!arrays.every((array) => array !== undefined)) return [];
  const [names, count] = [file.labelsOf(arrays[0].address), arrays[0].shape[0]];
  const columns = arrays.map(({ address }) => file.read(address).values);
  return Array.from({ length: count }, (_, i) => ({
    name: names?.[i] ?? '',
    values: columns.map((column) => column[(i * column.length) / count]),
  })).filter(({ values }) => values.every(Number.isFinite));
}

/** It is still to be checked, as any machine file is. Its `notes` say what was estimated or left out. */
export function imasMachine(graphs: FileGraphs, name: string): { notes: string } & Record<string, unknown> {
  const imas = openImas(graphs);
  if (!imas) throw new GraphError('It is not an IMAS or OMAS file.');
  const [coils, loops] = [
    conductorsOf(graphs, imas, 'pf_active/coil[]', 'Coil'),
    conductorsOf(graphs, imas, 'pf_passive/loop[]', 'Wall'),
  ];
  const limiter = imas.limiter();
  const missing = [
    coils.length === 0 && 'coils in pf_active',
    limiter.length === 0 && 'limiter in wall',
  ].filter(Boolean);
  if (missing.length > 0) throw new GraphError(`It has no ${missing.join(' and no ')}.`);
  const turnless = coils.find(({ elements }) => elements.some(({ turns }) => Number.isNaN(turns)));
  if (turnless) throw new GraphError(`It gives no turns_with_sign for ${turnless.name}.`);

  const namesOf = (some: Conductor[]): string =>
    listed(
      some.map((each) => each.name),
      MOST_NAMED,
    );
  const copper = coils.filter(({ resistance }) => !(resistance > 0));
  const steel = loops.filter(({ resistance, resistivity }) => !(resistance > 0 || resistivity > 0));
  const notes = [
    'Read from IMAS.',
    copper.length > 0 && `Resistances are estimated as those of copper windings: ${namesOf(copper)}.`,
    steel.length > 0 && `Taken as stainless steel: ${namesOf(steel)}.`,
    loops.length === 0 && 'It has no pf_passive, so no wall conducts.',
    loops.some(({ elements }) => elements.length > 1) &&
      'Each element of a passive loop is a ring of its own.',
    imas.find('pf_active/circuit[]/connections') &&
      'Its circuits are not read: each coil has a supply of its own.',
  ];
  const probes = ['b_field_pol_probe', 'bpol_probe'].map((list) =>
    sensorsOf(graphs, imas, list, ['position/r', 'position/z', 'poloidal_angle']),
  );
  return {
    name,
    notes: notes.filter(Boolean).join(' '),
    limiter,
    coils: coils.map((coil) => ({
      name: coil.name,
      resistance: copper.includes(coil)
        ? WINDING_RESISTIVITY *
          sumBy(coil.elements, ({ polygon, turns }) => turns ** 2 * slenderness(polygon))
        : coil.resistance,
      parts: coil.elements.map(partOf),
    })),
    passives: loops.flatMap(({ name, elements, resistance, resistivity: given }) => {
      const resistivity =
        given > 0
          ? given
          : resistance > 0
            ? resistance * sumBy(elements, ({ polygon }) => 1 / slenderness(polygon))
            : STAINLESS_STEEL;
      return elements.map(({ polygon }, i) => ({
        name: elements.length > 1 ? `${name}.${i + 1}` : name,
        polygon,
        resistivity,
      }));
    }),
    flux_loops: sensorsOf(graphs, imas, 'flux_loop', ['position[]/r', 'position[]/z']).map(
      ({ name, values: [r, z] }) => ({ name, r, z }),
    ),
    // The dictionary's angles run clockwise.
    probes: (probes.find(({ length }) => length > 0) ?? []).map(({ name, values: [r, z, angle] }) => ({
      name,
      r,
      z,
      angle_deg: (-180 * angle) / Math.PI,
    })),
  };
}
