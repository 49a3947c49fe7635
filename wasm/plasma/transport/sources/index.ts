import { Spec } from '../../spec/spec';
import { Mesh } from '../mesh';
import { CurrentDrive } from './currentDrive';
import { Fuelling } from './fuelling';
import { Heating } from './heating';
import { Source } from './source';

export function newSource(spec: Spec, mesh: Mesh): Source {
  if (spec.isKind('heating')) return new Heating(spec, mesh);
  if (spec.isKind('fuelling')) return new Fuelling(spec, mesh);
  if (spec.isKind('currentDrive')) return new CurrentDrive(spec, mesh);
  return unreachable();
}
