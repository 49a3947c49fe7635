import { AnimatePresence } from 'framer-motion';
import { useAtomValue } from 'jotai';
import { useState, type ReactElement } from 'react';
import { describeDerivedDensity } from '../../../solver/messages';
import { Notice } from '../../ui/Notice';
import { recordingAtom, runStateAtom } from './atoms';

const DERIVED = 'derived density';

/** When and why the last run failed, and its warnings. */
export function RunNotices({
  keptSteps,
}: {
  /** Says what can be done with the steps before a failure. */ keptSteps: string;
}): ReactElement {
  const state = useAtomValue(runStateAtom);
  const hasFrames = useAtomValue(recordingAtom) !== null;
  // Dismissed warnings stay away through reruns.
  const [dismissed, setDismissed] = useState<readonly string[]>([]);
  const all =
    state.phase === 'ended' ? state.result.warnings : state.phase === 'running' ? state.warnings : [];
  const warnings = all.filter((warning) => !dismissed.includes(warning));
  const derived = state.phase === 'ended' && state.result.derivedDensity;

  let failure: ReactElement | null = null;
  if (state.phase === 'ended' && state.result.status === 'failed') {
    const { steps, reason } = state.result;
    const shown = steps > 0 ? keptSteps : hasFrames ? 'The plots show the run before.' : '';
    failure = <Notice key="failure" status="error" title="The run failed" lines={[`${reason} ${shown}`]} />;
  }
  return (
    <AnimatePresence initial={false}>
      {failure}
      {warnings.length > 0 && (
        <Notice
          key="warnings"
          status="warning"
          title={warnings.length === 1 ? 'Warning' : `${warnings.length} warnings`}
          lines={warnings}
          onClose={() => setDismissed([...dismissed, ...warnings])}
        />
      )}
      {derived && !dismissed.includes(DERIVED) && (
        <Notice
          key={DERIVED}
          status="info"
          title="First density"
          lines={[describeDerivedDensity(derived)]}
          onClose={() => setDismissed([...dismissed, DERIVED])}
        />
      )}
    </AnimatePresence>
  );
}
