export { isInherited } from '../../../design/replica';
export { FieldLayer } from './FieldLayer';
export { OpenTwinMenu } from './OpenTwinMenu';
export { PhysicsPanel } from './PhysicsPanel';
export { ShapePhysics } from './ShapePhysics';
