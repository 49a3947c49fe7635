import { Spec } from '../../spec/spec';
import { Ions } from '../ions';
import { Mesh } from '../mesh';
import { Beam } from './beam';
import { CurrentDrive } from './currentDrive';
import { ElectronCyclotron } from './electronCyclotron';
import { Fuelling } from './fuelling';
import { Heating } from './heating';
import { Pellets } from './pellets';
import { Source } from './source';

export function newSource(spec: Spec, mesh: Mesh, ions: Ions): Source {
  if (spec.isKind('heating')) return new Heating(spec, mesh);
  if (spec.isKind('beam')) return new Beam(spec, mesh, ions);
  if (spec.isKind('electronCyclotron')) return new ElectronCyclotron(spec, mesh);
  if (spec.isKind('fuelling') || spec.isKind('gasPuff')) return new Fuelling(spec, mesh);
  if (spec.isKind('pellets')) return new Pellets(spec, mesh);
  if (spec.isKind('currentDrive')) return new CurrentDrive(spec, mesh);
  return unreachable();
}
