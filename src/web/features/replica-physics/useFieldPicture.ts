import type { Remote } from 'comlink';
import { isEqual, mapValues } from 'es-toolkit';
import { useCallback, useRef, useState } from 'react';
import type { FieldPicture, FieldWorker } from '../../../../workers/field';
import { fieldCoilsOf, limiterShape, MILLIMETRE } from '../../../design/replica';
import type { FieldRequest } from '../../../model/geometry/vacuumField';
import type { Drawing } from '../../../model/replica/drawing';
import { boundsOf, type Bounds } from '../../../model/replica/outline';
import type { CanvasView } from '../../../model/replica/view';
import type { FieldStyle } from '../../../render/fieldImage';
import { guarded } from '../../ui/guardedWorker';
import { useNewestTask } from '../../ui/useNewest';

export interface PlacedPicture extends FieldPicture {
  /** [m] */
  area: Bounds;
}

let worker: Remote<FieldWorker> | undefined;

function fieldWorker(): Remote<FieldWorker> {
  return (worker ??= guarded<FieldWorker>(
    new Worker(new URL('../../../../workers/field.ts', import.meta.url), { type: 'module' }),
    'field',
  ));
}

const inMetres = ({ left, right, bottom, top }: Bounds): Bounds =>
  mapValues({ left, right, bottom, top }, (edge) => edge * MILLIMETRE);

/** None if no coil carries a current, or the view lies left of the axis. */
function requestFor(drawing: Drawing, view: CanvasView): FieldRequest | undefined {
  const coils = fieldCoilsOf(drawing);
  const left = Math.max(0, view.left);
  const width = (view.width * (view.right - left)) / (view.right - view.left);
  if (coils.length === 0 || !(width >= 1 && view.height >= 1)) return undefined;
  const limiter = limiterShape(drawing);
  return {
    coils,
    area: inMetres({ ...view, left }),
    width,
    height: view.height,
    focus: limiter && inMetres(boundsOf(limiter.shape.points)),
  };
}

/** The latest picture. While one is being made, only the newest change waits, so a drag never falls behind. */
export function useFieldPicture(
  drawing: Drawing,
  view: CanvasView,
  lineColour: FieldStyle['lineColour'],
): { picture?: PlacedPicture; error?: Error } {
  const [picture, setPicture] = useState<PlacedPicture>();
  const asked = useRef<unknown>(undefined);
  const error = useNewestTask(
    useCallback(async () => {
      const request = requestFor(drawing, view);
      const style = { lineColour, pixelRatio: Math.min(2, devicePixelRatio) };
      if (isEqual(asked.current, [request, style])) return;
      const made = request && (await fieldWorker().picture(request, style));
      asked.current = [request, style];
      setPicture(made ? { ...made, area: request.area } : undefined);
    }, [drawing, view, lineColour]),
  );
  return error ? { error } : { picture };
}
