export { Formula, MathGate } from './MathGate';
