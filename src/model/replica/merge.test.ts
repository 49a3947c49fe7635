import { expect, test } from 'vitest';
import { EMPTY_DRAWING, newShape, type Shape } from './drawing';
import { withChanges } from './merge';

test("a panel's late change keeps the edits that were made meanwhile", () => {
  const [kept, doomed, added] = [1, 2, 3].map((x) => ({
    ...newShape('loop', [{ x, y: 0 }]),
    id: String(9 - x),
  }));
  const shown = { ...EMPTY_DRAWING, shapes: [kept, doomed], physics: { old: true } };
  const wired = (shape: Shape) => ({
    ...shape,
    physics: { current: 5 },
    metadata: { ...shape.metadata, turns: 2 },
  });
  const moved = { ...kept, points: added.points, metadata: { name: 'Renamed' } };

  expect(
    withChanges(
      shown,
      { ...EMPTY_DRAWING, shapes: shown.shapes.map(wired) },
      { ...shown, shapes: [moved, added] },
    ),
  ).toStrictEqual({ ...EMPTY_DRAWING, shapes: [wired(moved), added] });
});
