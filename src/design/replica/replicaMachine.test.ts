import { sum } from 'es-toolkit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { box } from '../../../tests/support/drawnMachines';
import { readMachine } from '../../formats/machine';
import { withDrawing } from '../../formats/machine/drawing';
import type { Point } from '../../model/geometry/curves';
import { asRectangles } from '../../model/geometry/rectangles';
import { areaAndCentroid } from '../../model/geometry/outline';
import { newShape, withShape, type Drawing, type Metadata, type Shape } from '../../model/replica/drawing';
import { exportDrawing, readDrawing } from '../../model/replica/file';
import { DEFAULT_PLASMA_SHAPE } from '../../model/replica/plasmaShape';
import { loadMachine, TWINS } from '../../twins';
import {
  circuitNameFault,
  circuitsOf,
  drawingToMachine,
  fieldCoilsOf,
  isInherited,
  isUntouched,
  joinCircuit,
  machineToDrawing,
  moveCircuit,
  notesOn,
  renameCircuit,
  separateCoils,
  withCircuitSettings,
  withPlacedPlasma,
  withSettings,
} from '.';
import { carried } from './inherited';

const throughFile = (drawing: Drawing) => readDrawing(JSON.stringify(exportDrawing(drawing)));
const coil = (metadata: Metadata, y = 600) => newShape('coil', box(1000, y, 100, 50), metadata);
const drawn = (...shapes: Shape[]): Drawing => ({
  shapes: [newShape('limiter', box(1000, 0, 600, 800)), ...shapes],
  plasmaShape: { ...DEFAULT_PLASMA_SHAPE, R: 1000, Z: 0, a: 250 },
});
const machineOf = (...shapes: Shape[]) => drawingToMachine(drawn(...shapes)).machine;

describe('a twin', () => {
  test.each(TWINS)('$key comes back from a saved drawing as it was', async ({ key }) => {
    const twin = await loadMachine(key);
    const { machine } = drawingToMachine(throughFile(machineToDrawing(twin)));
    for (const part of [
      'coils',
      'passives',
      'limiter',
      'domain',
      'flux_loops',
      'fidelity',
      'sources',
    ] as const)
      expect(machine[part], part).toEqual(twin[part]);
    const pointing = ({ angle_deg, ...probe }: (typeof twin.probes)[number]) => ({
      ...probe,
      degrees: (Math.round(angle_deg * 1000) + 720_000) % 360_000,
    });
    expect(machine.probes.map(pointing)).toEqual(twin.probes.map(pointing));
  });

  test('answers for its own shapes only, and an edit never hides that it is estimated', async () => {
    const [smart, dtt] = await Promise.all(
      ['smart2024', 'dtt'].map(async (key) => throughFile(machineToDrawing(await loadMachine(key)))),
    );
    const [first, second] = smart.shapes.filter(({ element }) => element === 'coil');
    const shift = (shape: Shape) => ({ ...shape, points: shape.points.map((p) => ({ ...p, y: p.y + 1 })) });
    const moved = withShape(smart, first.id, shift);
    const added = (shape: Shape) => ({ ...smart, shapes: [...smart.shapes, { ...shape, id: 'PASTED' }] });
    expect(isInherited(smart, [first.id, second.id])).toBe(true);
    expect(isInherited(moved, [first.id, second.id])).toBe(false);
    expect(isInherited(added(first), [first.id, 'PASTED'])).toBe(false);
    expect(isInherited(added(dtt.shapes[5]), [first.id, 'PASTED'])).toBe(false);
    expect([isUntouched(smart), isUntouched(moved)]).toEqual([true, false]);
    expect(drawingToMachine(moved).machine.fidelity).toBe('custom');
    expect(drawingToMachine(withShape(dtt, dtt.shapes[5].id, shift)).machine.fidelity).toBe('approximate');
  });

  test('goes on answering for shapes that are moved together, or moved back', async () => {
    const smart = machineToDrawing(await loadMachine('smart2024'));
    const [a, b] = smart.shapes.filter(({ element }) => element === 'coil').map(({ id }) => id);
    const raise = (drawing: Drawing, id: string, by: number) =>
      withShape(drawing, id, (shape) => carried(drawing, shape, ({ x, y }) => ({ x, y: y + by })));
    const parted = raise(smart, a, 0.5);
    expect(isInherited(parted, [a, b])).toBe(false);
    expect(isInherited(raise(parted, b, 0.5), [a, b])).toBe(true);
    expect(isUntouched(raise(parted, b, 0.5))).toBe(false);
    expect(isInherited(raise(parted, a, -0.5), [a, b])).toBe(true);
  });
});

describe('a machine that was drawn', () => {
  const drawing = drawn(
    withSettings(newShape('vessel', box(1000, 0, 700, 900)), { thickness: 12 }),
    coil({ name: 'PF', turns: 8, maxCurrent: '5e3', maxVoltage: '400' }),
    newShape('blanket', box(1500, 0, 50, 50)),
  );
  const made = drawingToMachine(drawing);
  const file = JSON.parse(JSON.stringify(withDrawing(made.machine, drawing)));

  test('reopens with its limits and outlines, and is the same machine', () => {
    const { machine, warnings } = readMachine(file);
    const reopened = machineToDrawing(machine);
    const look = ({ shapes }: Drawing) =>
      shapes.map(({ element, points, metadata }) => [element, points, metadata]);
    expect(warnings).toEqual([]);
    expect(look(reopened)).toEqual(look(drawing));
    expect(isUntouched(reopened)).toBe(true);
    expect(drawingToMachine(reopened)).toEqual({
      ...made,
      machine: { ...made.machine, notes: expect.any(String) },
    });
  });

  test.each([
    [{ coils: [{ ...file.coils[0], resistance: 7 }] }, /changed after it was drawn/],
    [{ drawing: { ...file.drawing, replica: { version: '9.0.0', shapes: [] } } }, /newer format version/],
    [{ drawing: undefined }, /^$/],
  ])('opens as its parts where its drawing does not hold: %#', (change, warning) => {
    const { machine, warnings } = readMachine({ ...file, ...change });
    expect(warnings.join()).toMatch(warning);
    const again = drawingToMachine(machineToDrawing(machine)).machine;
    expect([again.coils, again.passives]).toEqual([machine.coils, made.machine.passives]);
  });
});

test('a hidden plasma outside the limiter is placed anew, and any other stays', () => {
  const placed = (R: number, show: boolean) =>
    withPlacedPlasma({ ...drawn(), plasmaShape: { ...drawn().plasmaShape, R, show } }).plasmaShape.R;
  expect([placed(6200, true), placed(1100, false)]).toEqual([6200, 1100]);
  expect(placed(6200, false)).toBeCloseTo(1000, -2);
});

describe('coils', () => {
  test('take their numbers from text, with their signs and limits', () => {
    const metadata = { name: 'PF', turns: -24, resistance: '1,5e-3', maxCurrent: ' 5000 ', maxVoltage: '' };
    const { machine, goal } = drawingToMachine(drawn(coil(metadata)));
    const parts = [{ r: 1, z: 0.6, width: 0.1, height: 0.05, turns: -24 }];
    expect(machine.coils).toEqual([
      { name: 'PF', resistance: 0.0015, signal_turns: 1, supply: { current: 5000 }, parts },
    ]);
    expect(goal.limits).toEqual([{ maxCurrent: 5000 }]);
  });

  test('without a resistance are copper', () => {
    // 10 turns of 6.283 m, each with 70 % of a tenth of 50 cm².
    expect(machineOf(coil({ turns: 10 })).coils[0].resistance).toBeCloseTo((1.7e-8 * 62.83) / 3.5e-4, 6);
  });

  test('are wired, ordered and parted', () => {
    let drawing = drawn(
      coil({ name: 'A', resistance: 1, maxCurrent: 9 }),
      coil({ name: 'A', resistance: 2 }, 700),
      coil({ name: 'C', resistance: 4, turns: -3, maxCurrent: 7 }, -600),
    );
    const summary = () =>
      drawingToMachine(throughFile(drawing)).machine.coils.map((c) => [c.name, c.resistance]);
    drawing = withCircuitSettings(drawing, [[circuitsOf(drawing)[0], { current: 5 }]]);
    drawing = joinCircuit(drawing, circuitsOf(drawing)[2].coils, circuitsOf(drawing)[0]);
    drawing = moveCircuit(drawing, 1, 0);
    // prettier-ignore
    expect(summary()).toEqual([['A (2)', 2], ['A', 5]]);
    expect(circuitsOf(drawing)[1].maxCurrent).toBe(7);
    expect(fieldCoilsOf(drawing).map(({ ampereTurns }) => ampereTurns)).toEqual([5, -15]);
    drawing = separateCoils(drawing, circuitsOf(drawing)[1].coils);
    expect(summary().map(([, resistance]) => resistance)).toEqual([2, 1, 4]);
  });

  test('have circuits that are renamed without changing the wiring', () => {
    let drawing = drawn(coil({ name: 'A' }), coil({ name: 'B' }, 700), coil({}, -600));
    drawing = joinCircuit(drawing, circuitsOf(drawing)[1].coils, circuitsOf(drawing)[0]);
    drawing = renameCircuit(drawing, circuitsOf(drawing)[0], 'Upper');
    drawing = renameCircuit(drawing, circuitsOf(drawing)[1], 'Lower');
    const circuits = circuitsOf(throughFile(drawing));
    expect(circuits.map(({ name, coils }) => `${name}: ${coils.map((each) => each.name)}`)).toEqual([
      'Upper: A,B',
      'Lower: Lower',
    ]);
    const isRefused = (name: string) => circuitNameFault(drawing, circuits[0], name) !== undefined;
    expect(['Upper', 'A', 'Lower', '', 'x'.repeat(101)].map(isRefused)).toEqual([
      false,
      false,
      true,
      true,
      true,
    ]);
  });

  test('that are slanted keep their turns, area, centroid and spread', () => {
    const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
    const sides = [between(0.02, 1), between(0.02, 1), between(0, 6.3), between(0.4, 2.7)] as const;
    const check = fc.property(...sides, (long, short, heading, angle) => {
      const u = [long * Math.cos(heading), long * Math.sin(heading)];
      const v = [short * Math.cos(heading + angle), short * Math.sin(heading + angle)];
      const corners = box(0, 0, 1, 1).map(({ x, y }): Point => [
        3 + x * u[0] + y * v[0],
        x * u[1] + y * v[1],
      ]);
      const parts = asRectangles(corners, -7);
      const mean = (of: (part: (typeof parts)[number]) => number) =>
        sum(parts.map((p) => (of(p) * p.turns) / -7));
      expect(mean(() => 1)).toBeCloseTo(1, 8);
      expect(sum(parts.map((part) => part.width * part.height))).toBeCloseTo(
        long * short * Math.sin(angle),
        7,
      );
      expect([mean(({ r }) => r), mean(({ z }) => z)]).toEqual([expect.closeTo(3, 7), expect.closeTo(0, 7)]);
      // The second moment that tells a slanted coil from an upright one.
      const slant = mean(({ r, z }) => (r - 3) * z) - (u[0] * u[1] + v[0] * v[1]) / 12;
      expect(Math.abs(slant)).toBeLessThan((0.03 * (long ** 2 + short ** 2)) / 12);
    });
    fc.assert(check, { seed: 8, numRuns: 200 });
  });
});

test("a vessel's segments together have the resistance of its shell", () => {
  const circle = Array.from({ length: 300 }, (_, i) => ({
    x: 1000 + 520 * Math.cos((i * Math.PI) / 150),
    y: 520 * Math.sin((i * Math.PI) / 150),
  }));
  const vessel = withSettings(newShape('vessel', circle, { resistivity: '8e-7' }), { thickness: 10 });
  const conductances = machineOf(coil({}), vessel).passives.map(({ polygon, resistivity }) => {
    const { area, centroid } = areaAndCentroid(polygon);
    return area / (2 * Math.PI * centroid[0] * resistivity);
  });
  // A thin torus has ρ·√(R² − b²)/(b·t). Chords shorten the circle by 0.1 %.
  expect(sum(conductances) * ((8e-7 * Math.sqrt(1 - 0.52 ** 2)) / (0.52 * 0.01))).toBeCloseTo(1, 2);
  expect(conductances.length).toBeLessThanOrEqual(88);
});

test('a passive of several turns acts as one turn, and a probe points along its arrow', () => {
  const passive = newShape('passive', box(1000, 500, 100, 10), { resistance: '0,008', turns: 2 });
  // prettier-ignore
  const probe = newShape('probe', [{ x: 650, y: 0 }, { x: 600, y: 50 }]);
  const { passives, probes } = machineOf(coil({}), passive, probe);
  expect((passives[0].resistivity * 2 * Math.PI) / 1e-3).toBeCloseTo(0.002, 12);
  expect(probes).toEqual([{ name: 'Probe 1', r: 0.65, z: 0, angle_deg: 135 }]);
});

test('the notes name what is assumed and what is ignored', () => {
  const shapes = [coil({ name: 'PF', inductance: '1e-3' }), newShape('blanket', box(1400, 0, 50, 50))];
  expect(notesOn(drawn(...shapes)).join(' ')).toMatch(
    /no vessel.*one turn: PF.*copper: PF.*Blankets.*inductances/,
  );
});

// prettier-ignore
test.each<[Drawing, RegExp]>([
  [drawn(), /Draw coils/],
  [{ ...drawn(), shapes: [coil({})] }, /Draw a limiter/],
  [drawn(coil({ name: 'PF', maxCurrent: '5 kA' })), /Coil "PF": max current must be one number in A, .* not "5 kA"/],
  [drawn(coil({ resistance: '1,200' })), /Coil 1: resistance must be one number/],
  [drawn(coil({ resistance: '-1' })), /resistance must not be negative/],
  [drawn(newShape('coil', box(10, 0, 40, 40))), /Coil 1 reaches the axis/],
  [drawn(newShape('coil', box(500, 0, 40, 0))), /Coil 1 has no area/],
  [drawn(coil({}), withSettings(newShape('vessel', box(1000, 0, 700, 900)), { thickness: 0 })), /Vessel 1: wall thickness/],
  [withSettings(drawn(coil({})), { plasmaCurrent: 0 }), /plasma current must/],
  [{ ...drawn(coil({})), plasmaShape: { ...DEFAULT_PLASMA_SHAPE, a: 300 } }, /minor radius/],
])('refusal %#', (drawing, message) => expect(() => drawingToMachine(drawing)).toThrow(message));

test('settings of any shape are read leniently, and unknown ones are kept', () => {
  const odd = { version: 7, current: 'high', circuit: 4, signalTurns: 3, later: true };
  for (const physics of [null, 5, [], odd]) expect(machineOf({ ...coil({}), physics }).coils).toHaveLength(1);
  expect(withSettings({ ...coil({}), physics: odd }, { current: 2 }).physics).toEqual({ ...odd, current: 2 });
});
