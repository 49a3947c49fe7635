export { isInherited } from '../../../model/replicaMachine';
export { FieldLayer } from './FieldLayer';
export { OpenTwinMenu } from './OpenTwinMenu';
export { PhysicsPanel } from './PhysicsPanel';
export { ShapePhysics } from './ShapePhysics';
