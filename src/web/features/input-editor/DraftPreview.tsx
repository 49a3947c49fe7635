import { atom, useAtomValue, useStore } from 'jotai';
import { memo, useEffect, type ReactElement } from 'react';
import type { Machine } from '../../../model/machine';
import { Notice } from '../../ui/Notice';
import { checkAtom, draftAtom, issuesAtom, solveAtom } from './atoms';
import { PreviewPane, recordingAtom, requestedInputAtom } from '../preview';

const isUncheckedAtom = atom((get) => get(draftAtom) !== null && get(checkAtom) === null);

/** Its warnings often explain the issues, as when a key is misspelt. */
function Refusal(): ReactElement {
  const issues = useAtomValue(issuesAtom);
  const hasPlots = useAtomValue(recordingAtom) !== null;
  const warnings = useAtomValue(checkAtom)?.warnings ?? [];
  return (
    <Notice
      status="error"
      title={`This input cannot run${hasPlots ? ', so the plots show an earlier one' : ''}`}
      lines={[
        ...warnings.filter((line) => line.includes('unknown key')),
        ...issues.map(({ message }) => message),
      ]}
    />
  );
}

/** The draft's run. Edits start their own, so this starts only that of a draft just opened. */
export const DraftPreview = memo(function DraftPreview({ machine }: { machine: Machine }): ReactElement {
  const store = useStore();
  const isRefused = useAtomValue(issuesAtom).length > 0;
  const isUnchecked = useAtomValue(isUncheckedAtom);
  useEffect(() => {
    if (!isUnchecked && store.get(checkAtom)?.outline !== store.get(requestedInputAtom))
      void store.set(solveAtom);
  }, [store, isUnchecked]);
  return (
    <PreviewPane
      machine={machine}
      notice={isRefused && <Refusal />}
      onRun={isRefused ? undefined : () => void store.set(solveAtom)}
      flex={{ lg: '1 1 0' }}
      overflowY={{ lg: 'auto' }}
      scrollbarWidth="thin"
    />
  );
});
