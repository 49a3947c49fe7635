import { Button, Flex, Icon, Progress, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { CircleCheck, CircleX } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { Notice } from '../../ui/Notice';
import { Panel } from '../../ui/Page';
import { scenarioAddress } from '../simulation-requests';
import { useWorkspace } from '../workspaces';
import type { ScenarioDocument } from './editing/useDocument';
import { copyName, storeScenario } from './queries';
import type { Designing } from './useDesign';

/** Its height stays the same on a wide screen, so that nothing moves under a drag. */
export function DesignStatus({ designing }: { designing: Designing }): ReactElement {
  const { design, failure, stage, progress, cancel, retry } = designing;
  const isMet = design?.status === 'done';
  const verdict = isMet
    ? 'The scenario is met: its run keeps every target and every limit of the coils.'
    : design
      ? `Not met. ${design.reason}`
      : failure;
  return (
    <Panel
      as="section"
      aria-label="Design"
      px="3"
      py="1"
      h={{ lg: '11' }}
      minH="11"
      flexShrink="0"
      display="flex"
      alignItems="center"
      gap="2"
      fontSize="xs"
    >
      {progress === undefined ? (
        <>
          <Icon
            as={isMet ? CircleCheck : CircleX}
            color={isMet ? 'fg.success' : 'fg.error'}
            size="sm"
            flexShrink="0"
          />
          <Text role="status" tabIndex={0} flex="1" maxH="full" overflowY="auto" overflowWrap="anywhere">
            {verdict}{' '}
            <Text as="span" color="fg.muted">
              {design?.warnings.join(' ')}
            </Text>
          </Text>
          {failure && (
            <Button size="2xs" variant="outline" onClick={retry}>
              Design again
            </Button>
          )}
        </>
      ) : (
        <Flex flex="1" align="center" gap="3">
          <Progress.Root value={progress} size="xs" w="32">
            <Progress.Track aria-label="Designing">
              <Progress.Range />
            </Progress.Track>
          </Progress.Root>
          <Text flex="1">
            {stage === 'planned'
              ? 'The plots show the plan. Running it with real feedback…'
              : 'Planning the pulse…'}
          </Text>
          <Button size="2xs" variant="outline" colorPalette="gray" onClick={cancel}>
            Cancel
          </Button>
        </Flex>
      )}
    </Panel>
  );
}

export function DocumentNotice({ document }: { document: ScenarioDocument }): ReactElement | null {
  const { id: workspaceId } = useWorkspace();
  const { clash, history, revert, forgetDraft } = document;
  const navigate = useNavigate();
  const reverting = useMutation({ mutationFn: revert });
  const copying = useMutation({
    mutationFn: () =>
      storeScenario(workspaceId, { ...history.present, name: copyName(history.present.name) }),
    onSuccess({ id }) {
      forgetDraft();
      return navigate(scenarioAddress(workspaceId, id));
    },
  });
  if (!clash) return null;
  const actions = (
    <>
      <Button size="2xs" loading={copying.isPending} onClick={() => copying.mutate()}>
        Save mine as a copy
      </Button>
      {clash === 'changed' && (
        <Button size="2xs" variant="outline" loading={reverting.isPending} onClick={() => reverting.mutate()}>
          Load theirs
        </Button>
      )}
    </>
  );
  return clash === 'changed' ? (
    <Notice
      status="warning"
      title="This scenario was saved elsewhere"
      lines={['Your changes are not saved. If you load theirs, Undo brings yours back.']}
      actions={actions}
    />
  ) : (
    <Notice status="warning" title="This scenario has been deleted" actions={actions} />
  );
}
