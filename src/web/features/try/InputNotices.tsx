import { Button } from '@chakra-ui/react';
import { AnimatePresence } from 'framer-motion';
import { useAtom, useAtomValue, useSetAtom } from 'jotai';
import type { ReactElement } from 'react';
import type { Machine } from '../../../model/machine';
import { Notice } from '../../ui/Notice';
import { RefusalNotice } from '../../ui/RefusalNotice';
import { ChooseFiles, draftAtom, issuesAtom } from '../input-editor';
import { sourceAtom } from './draft';
import {
  discardFilesAtom,
  fileProblemAtom,
  importReportAtom,
  keepPresentStepsAtom,
  loadFilesAtom,
} from './files';
import { inFormWords } from './labels';
import type { OpenTwin } from './useOpenTwin';

/** What keeps a choice, a file or an edit from running. */
export function InputNotices({ machine, open }: { machine: Machine; open: OpenTwin }): ReactElement {
  const draft = useAtomValue(draftAtom);
  const issues = useAtomValue(issuesAtom);
  const load = useSetAtom(loadFilesAtom);
  const problem = useAtomValue(fileProblemAtom);
  const [report, setReport] = useAtom(importReportAtom);
  const source = useAtomValue(sourceAtom);
  const discard = useSetAtom(discardFilesAtom);
  const keepSteps = useSetAtom(keepPresentStepsAtom);
  return (
    <AnimatePresence initial={false}>
      {open.error && (
        <Notice
          key="twin"
          status="error"
          title="The twin could not be opened"
          lines={[open.error.message]}
          onClose={open.reset}
        />
      )}
      {report && report.source === source && (
        <Notice
          key="import"
          status="info"
          title={`Started from ${source.name}, on ${machine.name}`}
          lines={report.lines}
          onClose={() => setReport(null)}
        />
      )}
      {problem?.kind === 'unreadable' && (
        <Notice
          key="file"
          status="error"
          title="Nothing was loaded"
          lines={problem.lines}
          onClose={discard}
        />
      )}
      {problem?.kind === 'needs-steps' && (
        <Notice
          key="file"
          status="info"
          title={`${problem.name} has no steps`}
          lines={[
            'Its coil signals and heating are in a file of steps, often called step.json. Drop or choose that next.',
          ]}
          onClose={discard}
          actions={
            <>
              <ChooseFiles variant="solid" onFiles={load}>
                Choose the steps file
              </ChooseFiles>
              {draft && (
                <Button size="2xs" variant="outline" onClick={() => void keepSteps()}>
                  Keep the present steps
                </Button>
              )}
            </>
          }
        />
      )}
      {problem?.kind === 'refused' && (
        <Notice
          key="file"
          status="error"
          title={`${problem.name} cannot run on ${machine.name}`}
          lines={problem.lines}
          onClose={discard}
          actions={
            problem.fittingTwins.length > 0 &&
            problem.fittingTwins.map(({ key, name }) => (
              <Button
                key={key}
                size="2xs"
                variant="outline"
                onClick={() => open.mutate({ twin: key, then: 'use-files' })}
              >
                Run on {name}
              </Button>
            ))
          }
        />
      )}
      <RefusalNotice key="typed" action="run" />
      {issues.length > 0 && (
        <Notice key="edit" status="error" title="This change cannot run" lines={issues.map(inFormWords)} />
      )}
    </AnimatePresence>
  );
}
