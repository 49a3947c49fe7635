import type { Position } from '../../../../model/replica/drawing';
import type { Pointer } from '../editor/state';

/** Alt keeps a movement from `origin` vertical, and Meta horizontal. */
export function locked(position: Position, origin: Position, { alt, meta }: Pointer): Position {
  if (alt) return { x: origin.x, y: position.y };
  return meta ? { x: position.x, y: origin.y } : position;
}
