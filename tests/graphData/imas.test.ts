// The rules of the IMAS data dictionary, in each of its three forms.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ELEMENT_SHAPES } from '../../src/graphs/read/elementShapes';
import { imasGeqdsk } from '../../src/graphs/read/imasGeqdsk';
import { listSources } from '../../src/graphs/read/listSources';
import { detailsOf } from '../../src/graphs/read/sourceArray';
import { parseGeqdsk } from '../support/geqdsk';
import { FORMS, imasFile } from './imasForms';
import { expectClose, openGraphs, range } from './support';

const mode = (homogeneous_time: number) => ({ ids_properties: { homogeneous_time } });
const [SHARED, OWN] = [range(3), [0.3, 0.35, 0.4]];

/** Every value tells its place, and has `tag` for its thousands. */
const grid = (index: number, tag: number, r: number[], z: number[]) => ({
  grid_type: { index },
  grid: { dim1: r, dim2: z },
  psi: r.map((_, i) => z.map((_, j) => 1000 * tag + 10 * j + i)),
});

const ringsOf = ({ x, y }: { x: Float64Array; y: Float64Array }) =>
  [...x].reduce<number[][][]>(
    (rings, r, i) => (Number.isNaN(r) ? rings.push([]) : rings.at(-1)!.push([r, y[i]]), rings),
    [[]],
  );
const areaOf = (ring: number[][]) =>
  Math.abs(ring.reduce((sum, [r, z], i) => sum + r * ring.at(i - 1)![1] - z * ring.at(i - 1)![0], 0)) / 2;

describe.each(FORMS)('%s', (form) => {
  const open = async (tree: object) => openGraphs(await imasFile(form, tree));

  test.each([0, 1])('with homogeneous_time %d, every IDS has the times that count', async (homogeneous) => {
    const head = { ...mode(homogeneous), time: SHARED };
    const signal = (k: number) => ({ data: [k, k, k], time: OWN.map((time) => time + k) });
    const profile = (time: number) => ({ time, grid: { rho_tor_norm: [0, 0.5, 1] } });
    const { auto, graphs } = await open({
      equilibrium: { ...head, time_slice: OWN.map((time) => ({ time, global_quantities: { q_95: 3 } })) },
      core_profiles: {
        ...head,
        global_quantities: { v_loop: [1, 1, 1] },
        profiles_1d: OWN.map((time) => ({ ...profile(time), electrons: { temperature: [3, 2, 1] } })),
      },
      pf_active: { ...head, coil: range(3).map((k) => ({ current: signal(k) })) },
      pf_passive: { ...head, loop: range(3).map((k) => ({ current: signal(k).data, time: signal(k).time })) },
      magnetics: { ...head, ip: [signal(0), signal(1)] },
      mhd: { ...head, time_slice: OWN.map((time) => ({ time, growth: 1 })) },
      core_sources: {
        ...head,
        source: [0, 1].map(() => ({ profiles_1d: OWN.map((time) => ({ time, power: 1 })) })),
      },
    });
    const times = (k = 0) => (homogeneous ? SHARED : OWN.map((time) => time + k));
    for (const key of ['Q95', 'IP']) expectClose(auto(key).lines()[0].x, times());
    for (const key of ['COIL_CURRENTS', 'PASSIVE_CURRENTS']) expectClose(auto(key).lines()[2].x, times(2));
    expectClose(auto('ETEMP').describe().times!, times());
    expectClose(auto('VLOOP').lines()[0].x, SHARED);
    const { sources } = listSources(graphs.file, () => true);
    for (const leaf of ['growth', 'power']) {
      const { axes } = detailsOf(graphs.file, sources.find(({ path }) => path.endsWith(leaf))!.path);
      expectClose(graphs.file.read({ path: axes.at(-1)!.source }).values.slice(0, 3), times());
    }
  });

  test("a map is each slice's rectangular grid of the whole field, whatever its place and size", async () => {
    const polar = grid(2, 9, [0, 0.5, 1], [0, 2, 4, 6]);
    const ofCoils = { ...grid(1, 8, [1, 2], [0, 1]), type: { index: 2 } };
    const grids = [
      [polar, grid(1, 1, [1, 2], [-1, 0, 1])],
      [grid(1, 2, [1, 2, 3], [-1, 1]), polar],
      [ofCoils, polar, grid(1, 3, [1, 3], [0, 1, 2, 3])],
      [polar],
    ];
    const time_slice = grids.map((profiles_2d) => ({ profiles_2d }));
    const { auto, found, graphs } = await open({ equilibrium: { ...mode(1), time: range(4), time_slice } });
    const frames = range(4).map((index) => auto('MEP').map(index));
    expect(
      frames.slice(0, 3).map(({ grid }) => [grid.x, grid.y, grid.values].map((own) => [...own])),
    ).toEqual([
      [
        [1, 2],
        [-1, 0, 1],
        [1000, 1001, 1010, 1011, 1020, 1021],
      ],
      [
        [1, 2, 3],
        [-1, 1],
        [2000, 2001, 2002, 2010, 2011, 2012],
      ],
      [
        [1, 3],
        [0, 1, 2, 3],
        [3000, 3001, 3010, 3011, 3020, 3021, 3030, 3031],
      ],
    ]);
    expect([frames[3].valueRange, auto('MEP').describe().x.unit]).toEqual([null, 'm']);
    const listed = listSources(graphs.file, () => true).sources.map(({ path }) => path);
    expect(listed).toEqual(expect.arrayContaining(found.certain.MEP.mapping.map(({ source }) => source)));
    expect(listed.filter((path) => /:|SHAPE/.test(path))).toEqual([]);

    const onlyPolar = await open({
      equilibrium: { ...mode(1), time: [0], time_slice: [{ profiles_2d: [polar] }] },
    });
    expect(onlyPolar.found.certain).toEqual({});
  });

  test("X-points are the saddles of each slice's contour tree", async () => {
    const trees = [[2, 1, 1], [0, 1], [2, 0, 1, 2, 1], [2]];
    const time_slice = trees.map((types, t) => ({
      contour_tree: { node: types.map((critical_type, k) => ({ critical_type, r: 1 + k + t / 10, z: -k })) },
    }));
    const { auto } = await open({ equilibrium: { ...mode(1), time: range(4), time_slice } });
    const along = (key: string, axis: 'x' | 'y') =>
      range(4).map((index) => auto(key).lines(index)[0][axis][0]);
    expectClose(along('XP1PE', 'x'), [2, 2.1, 3.2, NaN]);
    expectClose(along('XP2PE', 'y'), [-2, NaN, -4, NaN]);
  });

  test('coils of all six shapes are drawn, and those without one are named', async () => {
    const unused = { rectangle: { r: 0, z: 0, width: 0, height: 0 } };
    const geometries = [
      { outline: { r: [1, 2, 2], z: [0, 0, 1] }, rectangle: { r: 9, z: 9, width: 1, height: 1 } },
      { rectangle: { r: 3, z: 1, width: 2, height: 4 } },
      { ...unused, oblique: { r: 2, z: 0, length_alpha: 2, length_beta: 1, alpha: Math.PI / 6, beta: 0 } },
      { ...unused, arcs_of_circle: { r: [4, 5, 4, 3], z: [-1, 0, 1, 0], curvature_radii: [1, 1, 1, 1] } },
      { annulus: { r: 5, z: 1, radius_inner: 1, radius_outer: 2 } },
      { thick_line: { first_point: { r: 1, z: 0 }, second_point: { r: 4, z: 4 }, thickness: 1 } },
    ].map((shape, i) => ({ geometry: { ...shape, geometry_type: i + 1 } }));
    const coil = [
      { name: 'CS', element: geometries.slice(0, 4) },
      {
        name: 'PF1',
        element: [geometries[4], { geometry: { geometry_type: 2, rectangle: { r: 1, z: 1 } } }],
      },
      { name: 'PF2', element: [geometries[5]] },
      { name: 'PF3' },
    ];
    const coils = (await open({ pf_active: { ...mode(2), coil } })).auto('TCC');
    const rings = ringsOf(coils.lines()[0]);
    // A circle of 48 sides has 0.29 % less area.
    const circle = 24 * Math.sin(Math.PI / 24);
    expectClose(rings.map(areaOf), [0.5, 8, Math.sqrt(3), circle, 4 * circle, circle, 5], 2);
    expectClose(rings[2].flat(), [2, 0, 2 + Math.sqrt(3), 1, 2 + Math.sqrt(3), 2, 2, 1, 2, 0]);
    expectClose(rings[6].flat(), [1.4, -0.3, 4.4, 3.7, 3.6, 4.3, 0.6, 0.3, 1.4, -0.3]);
    expect(coils.describe().notes).toEqual([
      'Left out, since the file gives no complete shape: part of PF1, PF3.',
    ]);

    const alone = await open({ pf_active: { ...mode(2), coil: [{ element: [geometries[5]] }] } });
    expect([ringsOf(alone.auto('TCC').lines()[0]), alone.auto('TCC').describe().notes]).toEqual([
      [rings[6]],
      [],
    ]);
  });

  test('the first occurrence counts, and G-EQDSK has the vacuum field of its own time', async () => {
    const flat = [1, 1, 1];
    const slice = (time: number, ip: number) => ({
      time,
      global_quantities: { ip, magnetic_axis: { r: 2, z: 0 } },
      boundary: { outline: { r: [1, 3, 2], z: [0, 0, 1] } },
      profiles_1d: {
        psi: [0, 1, 2],
        f: flat,
        pressure: flat,
        f_df_dpsi: flat,
        dpressure_dpsi: flat,
        q: flat,
      },
      profiles_2d: [grid(1, 0, [1, 2, 3], [-1, 0, 1])],
    });
    const equilibrium = (ip: number) => ({
      ...mode(0),
      time: [0, 1, 2],
      vacuum_toroidal_field: { r0: 2, b0: [1, 2, 3] },
      time_slice: [slice(1, ip), slice(2, ip)],
    });
    const { auto, graphs } = await open({ equilibrium_1: equilibrium(5), equilibrium_2: equilibrium(7) });
    expect([...auto('IP').lines()[0].y]).toEqual([5, 5]);
    expect(parseGeqdsk(imasGeqdsk(graphs, 2)!.text).bcentr).toBe(3);
  });
});

test.each([
  ['differ', OWN, OWN],
  ['were never filled in', [0, 0, 0], SHARED],
])('where OMAS leaves the mode out and own times %s, the true ones count', async (_, own, expected) => {
  const time_slice = own.map((time) => ({ time, global_quantities: { ip: 1 } }));
  const { auto } = await openGraphs(await imasFile('OMAS', { equilibrium: { time: SHARED, time_slice } }));
  expectClose(auto('IP').lines()[0].x, expected);
});

test('arcs between points of a circle lie on it, in either direction', () => {
  const { rings } = ELEMENT_SHAPES.find(({ name }) => name === 'arcs_of_circle')!;
  const size = fc.double({ min: 0.01, max: 10, noNaN: true });
  fc.assert(
    fc.property(
      size,
      size,
      fc.integer({ min: 2, max: 9 }),
      fc.constantFrom(1, -1),
      (radius, start, count, direction) => {
        const angles = range(count, start, (direction * 2 * Math.PI) / count);
        const [ring] = rings([
          angles.map((own) => 20 + radius * Math.cos(own)),
          angles.map((own) => radius * Math.sin(own)),
          angles.map(() => radius),
        ]);
        // The centre of a half circle is the square root of a rounding error.
        for (const [r, z] of ring) expect(Math.hypot(r - 20, z) / radius).toBeCloseTo(1, 5);
        expect(areaOf(ring) / (Math.PI * radius ** 2)).toBeCloseTo(1, 2);
      },
    ),
    { seed: 7, numRuns: 200 },
  );
});
