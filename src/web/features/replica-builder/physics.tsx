// What makes a drawing run. Its code loads after the editor's, which works meanwhile.
import { lazy, Suspense, type ComponentType, type ReactElement } from 'react';
import type { Drawing } from '../../../model/replica/drawing';

const modules = import.meta.glob<Record<string, unknown>>('../replica-physics/index.ts');
const load = async (): Promise<Record<string, unknown>> => (await Object.values(modules)[0]?.()) ?? {};

function whenLoaded(name: string): ComponentType<Record<string, unknown>> {
  const Part = lazy(async () => ({ default: ((await load())[name] ?? (() => null)) as ComponentType }));
  return function Loaded(props): ReactElement {
    return (
      <Suspense>
        <Part {...props} />
      </Suspense>
    );
  };
}

export const OpenTwinMenu = whenLoaded('OpenTwinMenu');
export const FieldLayer = whenLoaded('FieldLayer');
export const PhysicsPanel = whenLoaded('PhysicsPanel');
export const ShapePhysics = whenLoaded('ShapePhysics');
type IsInherited = (drawing: Drawing, shapeIds: string[]) => boolean;
export const loadIsInherited = async (): Promise<IsInherited> =>
  ((await load()).isInherited ?? (() => false)) as IsInherited;
