// The package's exports, which docs/library.md describes. They need neither Node nor the server.
export { analyseControl, type ControlAnalysis } from '../design/control';
export type { Point } from '../model/geometry/curves';
export type { Machine, Preset } from '../model/machine';
export { InputError, type InputIssue } from '../model/text/problems';
export type { ShapeParameters } from '../model/geometry/targetShape';
export { CheckpointError } from '../solver/checkpoint';
export type { Equilibrium } from '../solver/equilibrium';
export type { PassedLimit } from '../solver/limits';
export type { LinearModel } from '../solver/linearModel';
export type { Failure, FailureCause } from '../solver/messages';
export { RESULT_UNITS, type OutParams, type ResultName, type Results } from '../solver/results';
export type { Run } from '../solver/run';
export type { Changes, RunSpec, RunSpecInput } from '../solver/runSpec';
export type { ChangeTarget, SignalFit, SignalTarget } from '../solver/signalFit';
export type { Waveform } from '../solver/waveform';
export { loadMachine, loadPresets, TWINS, type Twin } from '../twins';
export type { RunReport } from './report';
export { restoreRun, simulate, startRun, type RunOptions, type SimulateOptions } from './runs';
