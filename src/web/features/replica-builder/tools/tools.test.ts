import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EMPTY_DRAWING, newShape, type Shape } from '../../../../model/replica/drawing';
import { ELEMENT_NAMES } from '../../../../model/replica/elements';
import { exportDrawing, importDrawing } from '../../../../model/replica/file';
import { flatten, signedArea } from '../../../../model/replica/outline';
import { changeDrawing, chooseTool, openDrawing } from '../editor/commands';
import { snapshot } from '../editor/history';
import { newEditor, type Action, type Editor, type Pointer } from '../editor/state';
import { zoomBy } from '../editor/view';
import { toMillimetres, viewOf } from '../geometry/camera';
import { sidesOf, withSides } from '../geometry/parallelogram';
import { keyAction } from './keys';
import { pointerDown, pointerMove, pointerUp } from './pointer';

type At = [number, number];
type Held = Partial<Pick<Pointer, 'shift' | 'alt' | 'meta' | 'isMiddleButton'>>;

/** One pixel a millimetre, with the origin in the middle. */
const camera = { centre: { x: 0, y: 0 }, zoom: 1, width: 1000, height: 1000 };
const pointer = ([x, y]: At, held?: Held): Pointer => ({
  pixel: { x: 500 + x, y: 500 - y },
  ...{ reach: 6, isMiddleButton: false, shift: false, alt: false, meta: false, ...held },
});
const all =
  (...actions: Action[]): Action =>
  (editor) =>
    actions.reduce((state, action) => action(state), editor);
const click = (at: At, held?: Held) => all(pointerDown(pointer(at, held)), pointerUp(pointer(at, held)));
const clicks = (...places: At[]) => all(...places.map((at) => click(at)));
const pull = (from: At, to: At, held?: Held) =>
  all(pointerDown(pointer(from, held)), pointerMove(pointer(to, held)));
const drag = (from: At, to: At, held?: Held) => all(pull(from, to, held), pointerUp(pointer(to, held)));
const key = (name: string, shift = false) => keyAction({ key: name, shift, command: false })!;
const command = (name: string, shift = false) => keyAction({ key: name, shift, command: true })!;

const shape = (element: Shape['element'], ...corners: At[]) =>
  newShape(
    element,
    corners.map(([x, y]) => ({ x, y })),
  );
const square = (element: Shape['element'], x: number, y: number, size: number) =>
  shape(element, [x, y], [x + size, y], [x + size, y + size], [x, y + size]);
const run = (shapes: Shape[], ...actions: Action[]) =>
  all(...actions)({ ...newEditor({ ...EMPTY_DRAWING, shapes }), camera });
/** Corners as "x,y", and curve points as "~x,y". */
const outline = ({ drawing }: Editor, index = 0) =>
  drawing.shapes[index].points
    .map(({ x, y, isCurveControl }) => `${isCurveControl ? '~' : ''}${x},${y}`)
    .join(' ');

const COIL = square('coil', 0, 0, 100);
const VESSEL = square('vessel', 0, 0, 200);
const ALT = { alt: true };
const ALT_SHIFT = { alt: true, shift: true };

describe('drawing', () => {
  test.each([
    ['its first point', click([3, 2])],
    ['a double click', click([0, 80])],
    ['Enter', key('Enter')],
  ])('a polygon is closed by %s', (_, close) => {
    const editor = run([], chooseTool('vessel'), clicks([0, 0], [90, 0], [0, 80]), close);
    expect(outline(editor)).toBe('0,0 90,0 0,80');
    expect(editor).toMatchObject({ tool: 'select', draft: [], selection: [editor.drawing.shapes[0].id] });
  });

  test('a parallelogram takes three clicks that are not in line, or one drag', () => {
    const clicked = run([], chooseTool('coil'), clicks([0, 0], [50, 0], [90, 0], [70, 40]));
    expect(outline(clicked)).toBe('0,0 50,0 70,40 20,40');
    expect(outline(run([], chooseTool('passive'), drag([0, 0], [50, 30])))).toBe('0,0 50,0 50,30 0,30');
  });

  test('Alt keeps an edge vertical, and Meta horizontal', () => {
    const editor = run(
      [],
      key('1'),
      click([0, 0]),
      click([30, 80], ALT),
      click([60, 99], { meta: true }),
      key('Enter'),
    );
    expect(outline(editor)).toBe('0,0 0,80 60,80');
  });

  test.each([chooseTool('vessel'), key('Escape')])('an unfinished shape can be cancelled (%#)', (cancel) => {
    const editor = run([], chooseTool('vessel'), clicks([0, 0], [90, 0]), key('Enter'), cancel);
    expect(editor).toMatchObject({ tool: 'select', draft: [], drawing: { shapes: [] } });
  });

  test('there is only ever one limiter', () => {
    const editor = run(
      [square('limiter', 0, 0, 50)],
      command('a'),
      command('c'),
      command('v'),
      key('m'),
      key('2'),
    );
    expect(editor.drawing.shapes).toHaveLength(1);
    expect(editor).toMatchObject({ tool: 'select', refusal: 'Only one limiter may exist.' });
  });
});

describe('selecting', () => {
  const shapes = [
    square('vessel', -200, -200, 600),
    COIL,
    square('coil', 150, 0, 100),
    shape('loop', [50, 50]),
  ];
  const selected = (...actions: Action[]) =>
    run(shapes, ...actions).selection.map((id) => shapes.findIndex((s) => s.id === id));

  test('a click takes the smallest thing there, and Shift adds or removes', () => {
    expect(selected(click([52, 50]))).toEqual([3]);
    expect(selected(click([-100, -100]))).toEqual([0]);
    expect(selected(click([20, 20]), click([200, 50], { shift: true }))).toEqual([1, 2]);
    expect(selected(command('a'), click([200, 50], { shift: true }))).toEqual([0, 1, 3]);
    expect(selected(command('a'), click([-400, 0]))).toEqual([]);
  });

  test('a band to the right takes what it touches, and one to the left what it holds', () => {
    expect(selected(drag([-50, -50], [180, 120]))).toEqual([1, 2, 3]);
    expect(selected(drag([180, 120], [-50, -50]))).toEqual([1, 3]);
    expect(selected(drag([-300, 0], [-100, 10]))).toEqual([0]);
  });
});

describe('transforming', () => {
  const chosen = (...actions: Action[]) => outline(run([COIL], click([50, 50]), ...actions));

  test('a drag moves once it passes 5 pixels, and can be locked or cancelled', () => {
    expect(chosen(drag([50, 50], [54, 50]))).toBe('0,0 100,0 100,100 0,100');
    expect(chosen(drag([50, 50], [55, 70]))).toBe('5,20 105,20 105,120 5,120');
    expect(chosen(drag([50, 50], [55, 70], ALT))).toBe('0,20 100,20 100,120 0,120');
    expect(chosen(drag([50, 50], [55, 70], { meta: true }))).toBe('5,0 105,0 105,100 5,100');
    expect(chosen(pull([50, 50], [90, 70]), key('Escape'))).toBe('0,0 100,0 100,100 0,100');
    expect(chosen(key('ArrowUp'), key('ArrowLeft', true))).toBe('-10,1 90,1 90,101 -10,101');
  });

  test('a handle resizes about the opposite side, down to 10 mm, and in proportion with Shift', () => {
    expect(chosen(drag([111, 111], [211, 131]))).toBe('0,0 200,0 200,120 0,120');
    expect(chosen(drag([111, 111], [211, 131], { shift: true }))).toBe('0,0 200,0 200,200 0,200');
    expect(chosen(drag([-11, 50], [300, 90]))).toBe('90,0 100,0 100,100 90,100');
  });

  test('the handle at half the width plus 35 rotates', () => {
    expect(chosen(drag([135, 50], [50, 300]))).toBe('100,0 100,100 0,100 0,0');
  });

  test("a parallelogram's first angle is the one at its second corner, from 0 to 180", () => {
    const skewed = withSides(COIL, { first: 100, second: 50, angle: 120 });
    expect(skewed.points[2]).toMatchObject({ x: 125, y: expect.closeTo(25 * Math.sqrt(3), 5) });
    expect(sidesOf(skewed)!.angle).toBeCloseTo(120, 5);
    expect(sidesOf(withSides(COIL, { first: 100, second: 50, angle: 400 }))!.angle).toBe(180);
  });

  test('a change that arrives during a drag outlasts it', () => {
    const fit = changeDrawing((drawing) => ({ ...drawing, physics: 'fitted' }));
    const editor = run([COIL], pull([50, 50], [60, 50]), fit, pointerMove(pointer([70, 50])));
    expect([editor.drawing.physics, editor.drawing.shapes[0].points[0].x]).toEqual(['fitted', 20]);
  });
});

describe('editing points', () => {
  const curved = click([215, 60], ALT_SHIFT);

  test('Alt-click adds one within 20 pixels of an edge, and removes one down to three', () => {
    expect(outline(run([VESSEL], click([80, 19], ALT)))).toBe('0,0 80,0 200,0 200,200 0,200');
    expect(outline(run([VESSEL], click([80, 21], ALT)))).toBe('0,0 200,0 200,200 0,200');
    const editor = run([VESSEL], click([0, 0], ALT), click([200, 0], ALT));
    expect([outline(editor), editor.refusal]).toEqual([
      '200,0 200,200 0,200',
      'A polygon needs at least 3 points.',
    ]);
  });

  test('a curve point comes with Alt-Shift-click, keeps to the bisector with Shift, and goes with its anchor', () => {
    expect(outline(run([VESSEL], curved, drag([215, 100], [260, 130])))).toBe(
      '0,0 200,0 ~260,130 200,200 0,200',
    );
    expect(outline(run([VESSEL], curved, drag([215, 100], [260, 130], { shift: true })))).toContain(
      '~260,100',
    );
    expect(outline(run([VESSEL], curved, click([215, 100], ALT_SHIFT)))).toBe('0,0 200,0 200,200 0,200');
    expect(outline(run([VESSEL], click([-10, 100], ALT_SHIFT), click([0, 0], ALT)))).toBe(
      '200,0 200,200 0,200',
    );
  });

  test('a point added to a curve leaves it as it was', () => {
    const { points } = run([VESSEL], curved, click([210, 40], ALT)).drawing.shapes[0];
    expect(points).toHaveLength(7);
    expect(signedArea(flatten(points, 1e-4))).toBeCloseTo(200 * 200 + (2 / 3) * 200 * 15, 1);
  });
});

describe('history and clipboard', () => {
  test('copies keep their physics, and each lands 20 mm further', () => {
    const editor = run(
      [{ ...COIL, physics: { amperes: 5 } }],
      command('a'),
      command('c'),
      command('v'),
      command('v'),
      key('m'),
    );
    expect([1, 2, 3].map((index) => outline(editor, index).split(' ')[0])).toEqual([
      '20,-20',
      '40,-40',
      '40,40',
    ]);
    expect(editor.drawing.shapes.map(({ physics }) => physics)).toEqual(Array(4).fill({ amperes: 5 }));
    expect(new Set(editor.drawing.shapes.map(({ id }) => id)).size).toBe(4);
  });

  test('a run of nudges is one step, a new edit ends redo, and 100 steps are kept', () => {
    const nudge = key('ArrowRight');
    const x = (...actions: Action[]) => run([COIL], command('a'), ...actions).drawing.shapes[0].points[0].x;
    expect(x(nudge, snapshot, nudge, nudge, command('z'))).toBe(1);
    expect(x(nudge, nudge, command('z'), command('z', true))).toBe(2);
    expect(x(nudge, nudge, command('z'), nudge, command('y'))).toBe(1);
    expect(x(...Array(130).fill(all(nudge, snapshot)), ...Array(130).fill(command('z')))).toBe(30);
  });
});

describe('the view', () => {
  test('zooms from 0.1 to 15 about the pointer, and pans with the middle button or Alt', () => {
    expect([1e-6, 1e6].map((factor) => run([COIL], zoomBy(factor)).camera.zoom)).toEqual([0.1, 15]);
    expect(toMillimetres(run([], zoomBy(4, { x: 700, y: 100 })).camera, { x: 700, y: 100 })).toEqual({
      x: 200,
      y: 400,
    });
    for (const held of [ALT, { isMiddleButton: true }])
      expect(run([COIL], drag([50, 50], [80, 10], held)).camera.centre).toEqual({ x: -30, y: 40 });
  });

  test('shows all of a reactor, also after zooming in and out', () => {
    const reactor = { ...EMPTY_DRAWING, shapes: [square('vessel', 2000, -10_000, 20_000)] };
    for (const zooms of [[], [zoomBy(100), zoomBy(1e-6)]]) {
      const { left, right, bottom, top } = viewOf(run([], openDrawing(reactor), ...zooms).camera);
      expect([left < 0, right > 22_000, bottom < -10_000, top > 10_000]).toEqual([true, true, true, true]);
    }
  });
});

test('whatever is done, the drawing stays a file that reads back, and undo returns to the start', () => {
  const at = fc.tuple(fc.nat(8), fc.nat(8)).map(([x, y]): At => [25 * x, 25 * y]);
  const held = fc.record({ shift: fc.boolean(), alt: fc.boolean() });
  const action = fc.oneof(
    { weight: 6, arbitrary: fc.tuple(at, held).map(([place, keys]) => click(place, keys)) },
    {
      weight: 3,
      arbitrary: fc.tuple(at, at, fc.boolean()).map(([from, to, shift]) => drag(from, to, { shift })),
    },
    fc.tuple(at, at).map(([from, to]) => pull(from, to)),
    fc.constantFrom(...ELEMENT_NAMES).map(chooseTool),
    fc.constantFrom('Escape', 'Enter', 'Delete', ' ', 'm', ']', 'ArrowUp').map((name) => key(name)),
    fc.constantFrom(...'zyacxvd').map((name) => command(name)),
  );
  fc.assert(
    fc.property(fc.array(action, { maxLength: 60, size: 'max' }), (actions) => {
      const editor = run([VESSEL], ...actions);
      const readBack = importDrawing(exportDrawing(editor.drawing));
      expect(readBack.shapes.map(({ points }) => points)).toEqual(
        editor.drawing.shapes.map(({ points }) => points),
      );
      const undone = all(key('Escape'), ...Array(130).fill(command('z')))(editor);
      expect(undone.drawing.shapes).toEqual([VESSEL]);
    }),
    { seed: 8, numRuns: 400 },
  );
});
