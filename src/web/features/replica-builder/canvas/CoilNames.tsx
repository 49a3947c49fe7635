import { useAtomValue } from 'jotai';
import type { ReactElement } from 'react';
import { kindOf, shapeName, type Shape } from '../../../../model/replica/drawing';
import type { Bounds } from '../../../../model/replica/outline';
import { titleOf } from '../appearance';
import { cameraAtom, selectionAtom, shapesAtom } from '../atoms';
import { toPixel, viewOf, type Camera } from '../geometry/camera';
import { centreOf, meet, shapeBounds } from '../geometry/measure';

/** With more in view, names would only crowd the picture. */
const MOST_COILS = 120;
const LONGEST_NAME = 16;
/** Roughly, of a label [px]. */
const CHARACTER = { width: 7, height: 13 };
const GAP = 4;

/** Puts each name once to the right of its coil, where it covers no conductor and no other name. */
function placeNames(shapes: readonly Shape[], camera: Camera, skipped?: string): Map<string, Bounds> {
  const view = viewOf(camera);
  const conductors = shapes.filter(
    (shape) => kindOf(shape) === 'parallelogram' && meet(view, shapeBounds(shape)),
  );
  const coils = conductors.filter(({ element }) => element === 'coil');
  const taken = conductors.map(shapeBounds);
  const placed = new Map<string, Bounds>();
  for (const coil of coils.length > MOST_COILS ? [] : coils) {
    const name = (shapeName(coil).trim() || titleOf(coil, shapes)).slice(0, LONGEST_NAME);
    if (placed.has(name) || coil.id === skipped) continue;
    const left = shapeBounds(coil).right + GAP / camera.zoom;
    const bottom = centreOf(shapeBounds(coil)).y - CHARACTER.height / 2 / camera.zoom;
    const right = left + (name.length * CHARACTER.width) / camera.zoom;
    const room = { left, right, bottom, top: bottom + CHARACTER.height / camera.zoom };
    if (taken.some((other) => meet(room, other))) continue;
    placed.set(name, room);
    taken.push(room);
  }
  return placed;
}

export function CoilNames(): ReactElement {
  const camera = useAtomValue(cameraAtom);
  // The handles of a selected coil lie where its name would.
  const [framed] = useAtomValue(selectionAtom);
  return (
    <g>
      {[...placeNames(useAtomValue(shapesAtom), camera, framed)].map(([name, { left, bottom }]) => (
        <text key={name} dy={-2.5} {...toPixel(camera, { x: left, y: bottom })}>
          {name}
        </text>
      ))}
    </g>
  );
}
