import { Button, Flex, Spacer, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Download, GitCompareArrows, Magnet, Save, Upload } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { canWrite } from '../../../model/platform/roles';
import { quantity } from '../../../model/text/digits';
import { EXAMPLE_SHOT } from '../../../twins/shots';
import { FileButton } from '../../ui/FileButton';
import { Notice } from '../../ui/Notice';
import { Page, Panel } from '../../ui/Page';
import { Select } from '../../ui/Select';
import { Empty, Pending } from '../../ui/states';
import { showError } from '../../ui/toaster';
import { DropTarget } from '../files';
import { suitesQuery } from '../simulation-requests';
import { useWorkspace } from '../workspaces';
import { SliceView } from './SliceView';
import { StoredSignalsDialog } from './StoredSignalsDialog';
import { twinOptions, twinsOf } from './twins';
import { useReconstruction } from './useReconstruction';
import { WorkProgress } from './WorkProgress';

const HINT =
  "Finds a shot's equilibria from its flux loops, probes and coil currents, and replays the shot from those currents. The manual's page on shots describes the file.";
const EXAMPLE_NAME = `${EXAMPLE_SHOT.name}.json`;

export function ReconstructPage(): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const suites = useQuery(suitesQuery(workspaceId));
  const twins = twinsOf(suites.data);
  const [chosenTwin, setTwin] = useState<string>();
  const [isChoosing, setIsChoosing] = useState(false);
  const [index, setIndex] = useState(0);
  const { request, outcome, problem, stage, fit, use, cancel } = useReconstruction(workspaceId);
  const file = request?.file;
  const firstTwin = request?.twinId ?? chosenTwin ?? twins[0]?.digital_twin.id;

  function open(file: File | undefined, twinId = firstTwin): void {
    setTwin(twinId);
    if (!file) return;
    setIndex(0);
    fit({ file, twinId, without: [] });
  }
  function openExample(): void {
    const twinId = twins.find(({ digital_twin }) => digital_twin.key === EXAMPLE_SHOT.twin)?.digital_twin.id;
    EXAMPLE_SHOT.load().then(
      (signals) => open(new File([JSON.stringify(signals)], EXAMPLE_NAME), twinId),
      showError,
    );
  }
  const [search, setSearch] = useSearchParams();
  const wantsExample = search.has('example') && suites.isSuccess;
  const begin = useEffectEvent(() => {
    openExample();
    // Or a reload would open it again, in place of what has been done since.
    setSearch({}, { replace: true });
  });
  useEffect(() => {
    if (wantsExample) begin();
  }, [wantsExample]);

  const actions = suites.data && (
    <>
      <Select
        label="Twin"
        size="sm"
        w="52"
        value={firstTwin}
        options={twinOptions(twins)}
        onChange={(twinId) => open(file, twinId)}
      />
      <Button size="sm" variant="outline" onClick={() => setIsChoosing(true)}>
        From a stored file
      </Button>
      <FileButton size="sm" accept=".json" onFile={(chosen) => open(chosen)}>
        <Upload /> Open signals
      </FileButton>
    </>
  );
  const slice = outcome?.slices[Math.min(index, outcome.slices.length - 1)];
  const fits = outcome?.slices.filter((each) => !('reason' in each)).length ?? 0;
  const idle = { size: 'xs', variant: 'outline', disabled: stage !== undefined || fits === 0 } as const;
  const writing = canWrite(role)
    ? {}
    : { disabled: true, title: 'Only the owner and editors can store files.' };
  return (
    <Page title="Reconstruct" hint={HINT} actions={actions}>
      {!suites.data && <Pending query={suites} subject="the twins" />}
      {problem && (
        <Notice status="error" title={`${file?.name} cannot be reconstructed`} lines={problem.split('\n')} />
      )}
      {(outcome || stage) && (
        <Flex gap="2" align="center" wrap="wrap" minH="9">
          {outcome && (
            <Select
              label="Time"
              size="xs"
              w="32"
              value={String(index)}
              options={outcome.slices.map(({ time }, i) => [String(i), quantity(time, 's', 6)] as const)}
              onChange={(value) => setIndex(Number(value))}
            />
          )}
          {stage ? (
            <>
              <WorkProgress {...stage} />
              <Button size="xs" variant="ghost" onClick={cancel}>
                Cancel
              </Button>
            </>
          ) : (
            <>
              <Text color="fg.muted" truncate>
                {outcome?.request.file.name}
              </Text>
              <Spacer />
            </>
          )}
          <Button {...idle} onClick={() => use.mutate('download')}>
            <Download /> Download
          </Button>
          <Button {...idle} {...writing} onClick={() => use.mutate('store')}>
            <Save /> Store as a file
          </Button>
          <Button
            {...idle}
            variant="solid"
            {...writing}
            {...(fits < 2 && { disabled: true, title: 'A replay needs at least two times.' })}
            onClick={() => use.mutate('replay')}
          >
            <GitCompareArrows /> Replay and compare
          </Button>
        </Flex>
      )}
      {outcome && slice && 'reason' in slice && (
        <Notice status="error" title="No fit at this time" lines={[slice.reason]} />
      )}
      {outcome && slice && !('reason' in slice) && (
        <>
          <SliceView
            machine={outcome.machine}
            slice={slice}
            without={outcome.request.without}
            unticked={request!.without}
            onLeaveOut={(without) =>
              use.isPending || file !== outcome.request.file || fit({ ...request!, without })
            }
          />
          {slice.warnings.length > 0 && (
            <Notice status="warning" title="Doubts about this fit" lines={slice.warnings} />
          )}
        </>
      )}
      {outcome?.request.file.name === EXAMPLE_NAME && (
        <Text fontSize="xs" color="fg.muted">
          {EXAMPLE_SHOT.credit}
        </Text>
      )}
      {suites.data && !outcome && !stage && (
        <Panel>
          <Empty
            icon={Magnet}
            title="No signals yet"
            actions={
              <Button size="sm" variant="outline" onClick={openExample}>
                Open a measured example
              </Button>
            }
          >
            Choose the twin, and drop a JSON file of its magnetic signals. They are fitted in this browser.
          </Empty>
        </Panel>
      )}
      {suites.data && <DropTarget label="Drop a file of signals" onFiles={([dropped]) => open(dropped)} />}
      {isChoosing && (
        <StoredSignalsDialog twinId={firstTwin} onSignals={open} onClose={() => setIsChoosing(false)} />
      )}
    </Page>
  );
}
