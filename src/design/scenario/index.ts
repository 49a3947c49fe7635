export { designing, designScenario, steeringOf, type Design, type DesignOptions, type Pulse } from './design';
export { scenarioOfRun } from './fromRun';
export type { KeyframeErrors } from './misses';
export type { Sample } from './samples';
export { sketchKeyframe } from './sketch';
export { starterScenario } from './starter';
