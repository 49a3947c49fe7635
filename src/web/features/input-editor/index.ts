// A simulation's input being edited, checked and previewed. Its state is in the nearest jotai store.
import { lazy } from 'react';

export {
  awaitCheckAtom,
  checkAtom,
  draftAtom,
  editAtom,
  editStepsAtom,
  hasHistoryAtom,
  holdAtom,
  isCheckedAtom,
  issuesAtom,
  openDraftAtom,
  setParametersAtom,
  solveAtom,
} from './atoms';
export { LoopFields, SensorFields, SupplyFields } from './ControlFields';
export { DraftController } from './DraftController';
export { DraftPreview } from './DraftPreview';
export { ChooseFiles, DropTarget } from './FileInput';
export { namesOf, readInputFiles, type InputFiles } from './files';
export { InputEditor } from './InputEditor';
export { checkDraft, inputWorker, readDraft } from './inputWorker';
export {
  applyJsonAtom,
  discardJsonAtom,
  editorTabAtom,
  jsonProblemAtom,
  leaveEditorAtom,
  typedJsonAtom,
} from './jsonAtoms';
export { ownAtom } from './OwnFieldRow';
export { FirstStateFields, ModelFields, SourceFields } from './OwnSections';
export { ChoiceSelect, CoilPicker } from './pickers';
export { SchedulePlots } from './SchedulePlots';
export { showUnit } from './stepColumns';
export { addHeater, freeHeater, sortSteps } from './stepEdits';
export { roundToPixel } from './waveformGeometry';
export { weightsAtom, weightsFor } from './weights';

export const JsonViewer = lazy(() => import('./JsonViewer'));
