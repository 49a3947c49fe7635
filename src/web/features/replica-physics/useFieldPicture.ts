import type { Remote } from 'comlink';
import { isEqual } from 'es-toolkit';
import { useEffect, useRef, useState } from 'react';
import type { FieldPicture, FieldWorker } from '../../../../workers/field';
import { boundsOf, type Bounds } from '../../../model/outline';
import type { Drawing } from '../../../model/replica/drawing';
import type { CanvasView } from '../../../model/replica/view';
import { fieldCoilsOf, limiterShape, MILLIMETRE, outlineOf } from '../../../model/replicaMachine';
import type { FieldRequest } from '../../../model/vacuumField';
import type { FieldStyle } from '../../../render/fieldImage';
import { guarded } from '../../ui/guardedWorker';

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

/** None if no coil carries a current, or the view lies left of the axis. */
function requestFor(drawing: Drawing, view: CanvasView): FieldRequest | undefined {
  const coils = fieldCoilsOf(drawing);
  const left = Math.max(0, view.left);
  const width = (view.width * (view.right - left)) / (view.right - view.left);
  if (coils.length === 0 || !(width >= 1 && view.height >= 1)) return undefined;
  const [right, bottom, top] = [view.right, view.bottom, view.top].map((edge) => edge * MILLIMETRE);
  const limiter = limiterShape(drawing);
  return {
    coils,
    area: { left: left * MILLIMETRE, right, bottom, top },
    width,
    height: view.height,
    focus: limiter && boundsOf(outlineOf(limiter.shape)),
  };
}

/** The latest picture. While one is being made, only the newest change waits, so a drag never falls behind. */
export function useFieldPicture(
  drawing: Drawing,
  view: CanvasView,
  lineColour: FieldStyle['lineColour'],
): { picture?: PlacedPicture; error?: Error } {
  const [shown, setShown] = useState<{ picture?: PlacedPicture; error?: Error }>({});
  const queue = useRef<{ next?: () => Promise<void>; isBusy: boolean; asked?: unknown }>({ isBusy: false });

  useEffect(() => {
    const state = queue.current;
    state.next = async () => {
      const request = requestFor(drawing, view);
      const style = { lineColour, pixelRatio: Math.min(2, devicePixelRatio) };
      if (isEqual(state.asked, [request, style])) return;
      state.asked = [request, style];
      const picture = request && (await fieldWorker().picture(request, style));
      setShown(picture ? { picture: { ...picture, area: request.area } } : {});
    };
    const drain = async (): Promise<void> => {
      state.isBusy = true;
      for (let task = state.next; task; task = state.next) {
        state.next = undefined;
        await task().catch((error: Error) => setShown({ error }));
      }
      state.isBusy = false;
    };
    if (!state.isBusy) void drain();
    return () => void (state.next = undefined);
  }, [drawing, view, lineColour]);
  return shown;
}
