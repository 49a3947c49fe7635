import { Spec } from '../../spec/spec';
import { Mesh } from '../mesh';
import { BohmGyroBohm } from './bohmGyroBohm';
import { CriticalGradient } from './criticalGradient';
import { Given } from './given';
import { TransportModel } from './model';
import { Qlknn } from './qlknn';
import { Standard } from './standard';

export function newTransportModel(spec: Spec, mesh: Mesh): TransportModel {
  if (spec.isKind('standard')) return new Standard(spec, mesh.points);
  if (spec.isKind('bohmGyroBohm')) return new BohmGyroBohm();
  if (spec.isKind('criticalGradient')) return new CriticalGradient(spec);
  if (spec.isKind('given')) return new Given(spec, mesh);
  if (spec.isKind('qlknn')) return new Qlknn(spec.at('network'), mesh);
  return unreachable();
}
