// What makes a drawing run. Its code loads after the editor's, which works meanwhile.
import { lazy, Suspense, type ComponentType, type ReactElement, type ReactNode } from 'react';
import type * as Physics from '../replica-physics';

export const loadPhysics = (): Promise<typeof Physics> => import('../replica-physics');

function whenLoaded<Props extends object>(
  pick: (physics: typeof Physics) => ComponentType<Props>,
): ComponentType<Props & { fallback?: ReactNode }> {
  const Part = lazy(async () => ({ default: pick(await loadPhysics()) }));
  return function Loaded(props): ReactElement {
    return (
      <Suspense fallback={props.fallback}>
        <Part {...props} />
      </Suspense>
    );
  };
}

export const OpenTwinMenu = whenLoaded((physics) => physics.OpenTwinMenu);
export const FieldLayer = whenLoaded((physics) => physics.FieldLayer);
export const PhysicsPanel = whenLoaded((physics) => physics.PhysicsPanel);
export const ShapePhysics = whenLoaded((physics) => physics.ShapePhysics);
