// Other people's files and a run of our own, mapped without help, against physics and against expected.json.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GRAPH_TEMPLATES } from '../../src/graphs/catalogue';
import { fluxLevels } from '../../src/graphs/fluxLevels';
import type { FreeAxis } from '../../src/graphs/freeGraph';
import { imasGeqdsk } from '../../src/graphs/read/imasGeqdsk';
import { listSources } from '../../src/graphs/read/listSources';
import { detailsOf } from '../../src/graphs/read/sourceArray';
import { frameAt } from '../../src/graphs/times';
import { formatSource } from '../../src/model/files/source';
import { loadMachine, loadPreset } from '../../src/twins';
import { usualGraph } from '../../src/web/features/graph-data/freeDraft';
import { runJson, scratchFolder } from '../support/cli';
import { currentOfProfiles, enclosedCurrent, parseGeqdsk } from '../support/geqdsk';
import { describeWithShared, readSharedJson, sharedPath } from '../support/shared';
import { expectClose, items, openGraphs, valueAt } from './support';

type Opened = Awaited<ReturnType<typeof openGraphs>>;
const scratch = scratchFolder();
const open = (name: string) => openGraphs(readFileSync(sharedPath(`files/hdf5/${name}`)));
/** But for the flux at points, which an input has to ask for. */
const ALL = GRAPH_TEMPLATES.map(({ id }) => id).filter((id) => id !== 'POINT_FLUXES');

/** The normalised flux at each point of the boundary of a map's time, and at the magnetic axis. */
function fluxAlongBoundary({ auto }: Opened, index: number) {
  const map = auto('MEP').map(index);
  const norm = (template: string) => {
    const [{ x, y }] = auto(template).lines(frameAt(auto(template).describe().times!, map.time!));
    return Array.from(
      x,
      (r, i) => (valueAt(map, r, y[i]) - map.plasma!.axis) / (map.plasma!.boundary - map.plasma!.axis),
    );
  };
  return { boundary: norm('PBP'), axis: norm('MCE')[0] };
}

test('our own output is mapped whole, with each of its sparser maps beside the plasma of its own time', async () => {
  const { input } = await loadPreset('d3d2024', 'feedback-off');
  const path = scratch.path('run.h5');
  const inputPath = scratch.save('input.json', { ...input, steps_num: 61 });
  expect((await runJson(inputPath, '--twin', 'd3d2024', '--flux-frames', '4', '-o', path)).status).toBe(
    'done',
  );
  const file = await openGraphs(readFileSync(path));
  expect(Object.keys(file.found.certain)).toEqual(ALL);

  const [mapTimes, stepTimes] = ['MEP', 'MCE'].map((key) => file.auto(key).describe().times!);
  expect(mapTimes.length).toBeLessThan(6);
  expectClose(
    stepTimes.map((time, i) => time - stepTimes[0] - i * input.time_step),
    new Array(61).fill(0),
  );
  const axisFlux = file.view({
    free: usualGraph(
      'free-a',
      '/NSFS/OUTPUT/PMAG/data',
      detailsOf(file.graphs.file, '/NSFS/OUTPUT/PMAG/data'),
    ),
  });
  mapTimes.forEach((time, index) => {
    const { boundary, axis } = fluxAlongBoundary(file, index);
    // Linear interpolation between 65 points is good to about 1 % of the plasma's flux.
    for (const flux of boundary) expect(Math.abs(flux - 0.995)).toBeLessThan(0.015);
    expect(Math.abs(axis)).toBeLessThan(0.015);
    expect(file.auto('MEP').map(index).plasma!.axis).toBeCloseTo(
      axisFlux.lines(0, { y: 'Wb' })[0].y[stepTimes.indexOf(time)],
      12,
    );
  });
  const { coils } = await loadMachine('d3d2024');
  expect(file.auto('COIL_CURRENTS').describe().traces.slice(0, coils.length)).toEqual(
    coils.map(({ name }) => name),
  );
  expect(file.auto('IP').lines(0, { y: 'MA' })[0].y[0]).toBeCloseTo(input.ip / 1e6, 5);
});

describeWithShared('shared files', () => {
  test('the real NSFsim file has a graph for each signal, in SI units, with its boundary on the right flux line', async () => {
    const file = await open('nsfsim-example.hdf5');
    expect(Object.keys(file.found.certain)).toEqual(
      `MEP TCV TCC TCL PBP MCE XP1PE XP2PE IP VLOOP PLASMA_RESISTANCE BETAP LI Q0 Q95 KAPPA TRI IS_DIVERTED RMAXIS
      ZMAXIS GAMMA RXPT1 ZXPT1 RXPT2 ZXPT2 EDENS ETEMP ITEMP Q CD_PLASMA CD_OH CD_BOOTSTRAP CD_CD CD_TOTAL
      COIL_CURRENTS PASSIVE_CURRENTS FLUX_LOOPS PROBES PMAG PSISEP PBOUND`.split(/\s+/),
    );
    for (const index of [0, 40]) {
      const { boundary, axis } = fluxAlongBoundary(file, index);
      for (const flux of boundary) expect(Math.abs(flux - 0.995)).toBeLessThan(0.01);
      expect(Math.abs(axis)).toBeLessThan(0.01);
    }
    const map = file.auto('MEP').map(0, { value: 'Wb/rad', x: 'cm' });
    expectClose(
      [map.plasma!.axis, map.plasma!.boundary, ...map.xRange!, ...map.yRange!],
      [0.41628, 0.27392, 50, 220, -1, 1],
      4,
    );
    expect(fluxLevels(map).levels).toContain(map.plasma!.boundary);
    expect(fluxLevels(map).levels.filter((level) => level > 0.274 && level < 0.416)).toHaveLength(9);
    expect(file.auto('MEP').describe().times!.at(-1)).toBeCloseTo(0.0094, 12);
    expect(file.auto('XP2PE').lines()[0].x).toEqual(Float64Array.of(NaN));
    expect(file.auto('TCC').lines()[0].x.filter(Number.isNaN)).toHaveLength(14);
    expect(file.auto('EDENS').lines()[0].y[0] / 1e19).toBeCloseTo(1.2, 1);
    // Its last frames reach 53 keV.
    expect(file.auto('ETEMP').describe({ y: 'keV' }).y.range![1]).toBeLessThan(10);
    const coils = file.auto('COIL_CURRENTS').lines(0, { y: 'MA' });
    expect(coils).toHaveLength(26);
    expect(coils[14].requestedFor).toBe(1);
    expectClose(coils[14].y, coils[1].y, 5);
  });

  test("OMAS's square (R, Z) map has its boundary on the boundary flux, and makes a G-EQDSK file that obeys Ampère", async () => {
    const file = await open('omas-equilibrium.h5');
    const { boundary, axis } = fluxAlongBoundary(file, 0);
    // The grid has only 17 points a side.
    for (const flux of [...boundary.map((own) => own - 1), axis]) expect(Math.abs(flux)).toBeLessThan(0.06);
    const g = parseGeqdsk(imasGeqdsk(file.graphs, 0)!.text);
    expect(g.current).toBeCloseTo(1508438.84, 1);
    expect(Math.abs(enclosedCurrent(g) / g.current - 1)).toBeLessThan(0.06);
    expect(Math.abs(currentOfProfiles(g) / g.current - 1)).toBeLessThan(0.06);
  });

  test('IMAS keeps its gaps and ragged boundaries, and says what it lacks for G-EQDSK', async () => {
    const { auto, graphs } = await open('imas-equilibrium.h5');
    expect(auto('MEP').map(2).grid.values[14 * 17 + 8]).toBe(-4.052318971717156);
    expect(auto('IP').lines()[0].y.filter(Number.isNaN)).toHaveLength(1);
    const [{ x, y }] = auto('PBP').lines(5);
    expect([x.every(Number.isFinite), x.at(-1), y.at(-1)]).toEqual([true, x[0], y[0]]);
    expect(() => imasGeqdsk(graphs, 0)).toThrow(
      /lacks profiles_1d\/psi, profiles_1d\/f, .*vacuum_toroidal_field\/r0\./,
    );
    expect((await open('omas-time-slices.h5')).auto('Q').lines(10)[0].y[32]).toBeCloseTo(4.33, 9);
  });

  test('the order and direction of stored axes do not show', async () => {
    const [first, last, odd] = [
      await open('time-first.h5'),
      await open('time-last.h5'),
      await open('odd-axes.h5'),
    ];
    expect(last.auto('MEP').map(3)).toEqual(first.auto('MEP').map(3));
    expect(last.auto('ETEMP').lines(6)).toEqual(first.auto('ETEMP').lines(6));
    const { grid, valueRange, isEven, time } = odd.auto('MEP').map(0);
    const peak = grid.values.indexOf(valueRange![1]);
    // Within a cell of where expected.json puts it.
    expect(
      Math.hypot(grid.x[peak % grid.x.length] - 1.7, grid.y[Math.floor(peak / grid.x.length)] - 0.4),
    ).toBeLessThan(0.15);
    expect([isEven, time]).toEqual([false, -0.02]);
  });

  test('times from 1970, from t0 and dt, and from a column', async () => {
    const epoch = (await open('nanosecond-times.h5')).byHand('IP', items({ y: '/ip', x: '/time_epoch' }));
    expectClose(epoch.lines(0, { x: 'ns' })[0].x.slice(0, 3), [0, 100, 200]);
    expect(epoch.describe().notes).toEqual(['Time is counted from 1718000000123456789 ns.']);
    const [long] = (await open('long-trace.h5'))
      .byHand('IP', items({ y: '/d_alpha A', x: '@sampling s' }))
      .lines();
    expect([long.y.indexOf(9000), long.x.length, long.sorted]).toEqual([1234567, 4e6, true]);
    const columns = await open('columns.h5');
    const [table] = columns
      .byHand('IP', items({ y: '/time_and_ip//[:,1] kA', x: '/time_and_ip//[:,0] s' }))
      .lines();
    expectClose(table.y, columns.auto('IP').lines()[0].y, 6);
    expect(() => columns.byHand('VLOOP', items({ y: '/vloop', x: '/time' }))).toThrow(
      'The lengths differ: /vloop (400 values) does not fit Time, /time (401 values).',
    );
  });

  const files = Object.entries<any>(readSharedJson('files/hdf5/expected.json').files);
  test.each(files.filter(([, { datasets }]) => datasets.length > 0))(
    'free graphs of %s',
    async (name, { datasets }) => {
      const { graphs, view } = await open(name);
      const { sources } = listSources(graphs.file, () => true);
      for (const expected of datasets) {
        const source = formatSource(expected);
        const listed = sources.find(({ path }) => path === source);
        const usual = () => usualGraph('free-a', source, detailsOf(graphs.file, source));
        if (expected.message || expected.text) {
          expect(() => view({ free: usual() }).lines(), source).toThrow(source);
          expect(listed, source).toBeDefined();
          continue;
        }
        // A click on it draws something.
        const { plan, describe } = view({ free: usual() });
        const shown = describe()[plan.value ? 'value' : 'y']!;
        if (expected.unit ?? expected.implied_unit)
          expect(shown.unit).toBe(expected.unit ?? expected.implied_unit);

        // A line along the last axis, through the element that expected.json names or else through the last.
        const shape: number[] = expected.shape;
        const at: number[] =
          expected.at?.index ??
          shape.map((length, axis) => (axis === 0 ? (expected.frame ?? length - 1) : length - 1));
        const axes = at.map((index, axis): FreeAxis =>
          axis < at.length - 1 ? { role: 'fixed', index } : { role: 'x', source: '@index', unit: null },
        );
        const [{ y }] = view({ free: { ...usual(), axes } }).lines();
        const [value, wanted] = [y[at.at(-1) ?? 0], Number(expected.at?.value ?? expected.last)];
        if (Number.isFinite(wanted))
          expect(Math.abs(value - wanted), source).toBeLessThanOrEqual(1e-6 * Math.abs(wanted));
        else expect(value, source).toBe(wanted);
      }
    },
  );
});
