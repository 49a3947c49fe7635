// A drawing as a machine that can be simulated, and a machine as a drawing. docs/replicas.md has the rules.
export * from './circuits';
export { machineToDrawing } from './fromMachine';
export { isInherited, isUntouched } from './inherited';
export { notesOn } from './notes';
export { drawingSettings, shapeSettings, withSettings } from './physics';
export { nominalOf, shapeFilling, withPlacedPlasma } from './plasma';
export { limiterShape, MILLIMETRE, outlineOf, shapesOf } from './shapes';
export { drawingToMachine } from './toMachine';
export { wallThickness } from './wall';
