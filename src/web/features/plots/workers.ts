import type { Remote } from 'comlink';
import type { GeometryWorker } from '../../../../workers/geometry';
import type { RenderWorker } from '../../../../workers/render';
import { guarded } from '../../ui/guardedWorker';

let render: Remote<RenderWorker> | undefined;
let geometry: Remote<GeometryWorker> | undefined;

/** The one render worker, which every card shares. */
export function renderWorker(): Remote<RenderWorker> {
  return (render ??= guarded<RenderWorker>(
    new Worker(new URL('../../../../workers/render.ts', import.meta.url), { type: 'module' }),
    'drawing',
  ));
}

export function geometryWorker(): Remote<GeometryWorker> {
  return (geometry ??= guarded<GeometryWorker>(
    new Worker(new URL('../../../../workers/geometry.ts', import.meta.url), { type: 'module' }),
    'contouring',
  ));
}
