// A run solved in the browser, and the views of it. All share one run and one time cursor through jotai.
export { chosenStepAtom, isRunningAtom, markedCoilAtom, recordingAtom } from './atoms';
export { PlaybackBar } from './PlaybackBar';
export { PreviewPane } from './PreviewPane';
export { RunNotices } from './RunNotices';
export { RunPlots } from './RunPlots';
export { cancelRunAtom, clearRunAtom, prepareSolver, requestedInputAtom, startRunAtom } from './runs';
export { RunStatus } from './RunStatus';
export { SectionCard } from './SectionCard';
export { useDownload } from './useDownload';
export { usePlaybackKeys } from './usePlaybackKeys';
