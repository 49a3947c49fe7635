import { Button, Flex, Grid, Spinner, Stack, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useAtomValue } from 'jotai';
import { FileDown } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Machine } from '../../../model/machine';
import { quantity } from '../../../model/text/digits';
import { Notice } from '../../ui/Notice';
import { saveFile } from '../../ui/saveFile';
import { Failure } from '../../ui/states';
import { issuesAtom } from '../input-editor';
import { Figures } from './Figures';
import { PolesCard, StepsCard } from './plots';
import { useAnalysis } from './useAnalysis';

interface AnalysisProps {
  machine: Machine;
  time: number;
  isWanted: boolean;
}

export function Analysis({ machine, time, isWanted }: AnalysisProps): ReactElement {
  const { answer, progress, cancel, retry, modelFile } = useAnalysis(machine, time, isWanted);
  const issues = useAtomValue(issuesAtom);
  const analysis = answer?.analysis;
  const isCurrent = analysis !== undefined && progress === undefined && issues.length === 0 && isWanted;
  const download = useMutation({
    networkMode: 'always',
    mutationFn: async (kind: 'json' | 'mat') =>
      saveFile(await modelFile(kind), `${machine.key}-linear.${kind}`),
  });
  return (
    <Stack gap="3">
      <Flex align="center" gap="2" wrap="wrap" minH="8">
        <Flex role="status" aria-label="Analysis" align="center" gap="2" flex="1 0 auto" fontSize="sm">
          {progress !== undefined && <Spinner size="xs" />}
          <Text>
            {progress === undefined
              ? analysis && `Analysed at ${quantity(analysis.time, 's', 6)}`
              : time > 0 && progress < 1
                ? `Running to ${quantity(time, 's')}: ${Math.floor(100 * progress)} %`
                : 'Analysing…'}
          </Text>
        </Flex>
        {progress !== undefined && (
          <Button size="xs" variant="ghost" onClick={cancel}>
            Cancel
          </Button>
        )}
        {(['json', 'mat'] as const).map((kind) => (
          <Button
            key={kind}
            size="xs"
            variant="outline"
            disabled={!isCurrent}
            onClick={() => download.mutate(kind)}
          >
            <FileDown /> Model as .{kind}
          </Button>
        ))}
      </Flex>
      {issues.length > 0 && (
        <Notice
          status="error"
          title="These settings cannot run"
          lines={issues.map(({ message }) => message)}
        />
      )}
      {answer?.failure && progress === undefined && (
        <Failure title="There is no analysis" error={new Error(answer.failure)} onRetry={retry} />
      )}
      {analysis && (
        <Stack gap="3" aria-busy={!isCurrent}>
          <Figures analysis={analysis} machine={machine} />
          <Grid templateColumns="repeat(auto-fit, minmax(18rem, 1fr))" autoRows="16rem" gap="3">
            <PolesCard poles={analysis.poles} />
            <StepsCard responses={analysis.stepResponses} />
          </Grid>
        </Stack>
      )}
    </Stack>
  );
}
