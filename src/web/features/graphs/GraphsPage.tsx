import { Box, Button } from '@chakra-ui/react';
import { useQueryClient } from '@tanstack/react-query';
import { Provider, useAtom, useAtomValue, useSetAtom } from 'jotai';
import { ChartLine } from 'lucide-react';
import { lazy, Suspense, useEffect, useMemo, type ReactElement, type ReactNode } from 'react';
import { kindOf } from '../../../graphs/freeGraph';
import { graphSettings } from '../../../graphs/graphSettings';
import { queryKeys } from '../../api/queryKeys';
import { counted } from '../../ui/format';
import { Notice } from '../../ui/Notice';
import { Page, Panel } from '../../ui/Page';
import { Empty, Failure, Loading, Pending } from '../../ui/states';
import { MappingOffers, prepareFirstReader, useGraphTemplates } from '../graph-data';
import { renderWorker, WebGlNotice } from '../plots';
import { usePreference } from '../preferences';
import { useWorkspace } from '../workspaces';
import {
  chosenFilesAtom,
  dimensionAtom,
  drawerTabAtom,
  isComparingAtom,
  isDrawerOpenAtom,
  layersAtom,
} from './atoms';
import { Cards } from './Cards';
import { ComparePanel } from './ComparePanel';
import { CustomizeButton, FloatingCustomizeButton } from './CustomizeButton';
import { Dialogs } from './Dialogs';
import { DRAWER_WIDTH, SettingsDrawer, usePinning } from './Drawer';
import { useFileChoices, useSelection } from './files';
import { FilesTab, NoFiles } from './FilesTab';
import { GraphsTab } from './GraphsTab';
import { LayeredView } from './LayeredView';
import { PauseAllButton, Playback } from './PlaybackControls';
import { Choice } from './settingFields';
import { StyleContext } from './settings';
import { LayoutTab, StyleTab } from './SettingsTabs';
import { Toolbar } from './Toolbar';
import { useFreeGraphs } from './useFreeGraphs';
import { useViewInAddress } from './useViewInAddress';

const HELP = [
  'Plots the selected files, converted to the same units and matched by time.',
  'Hover to read values, drag to zoom, double-click to zoom out, and click a trace to move the time.',
  'The address restores this view.',
].join('\n');
const DIMENSION_NAMES = { All: 'All', '0D': '0D', '1D': '1D', '2D': '2D' };

// The simulations' pages come with it, which only an overlay of runs should wait for.
const InputDifferences = lazy(async () => ({ default: (await import('../simulations')).InputDifferences }));

function SelectPrompt(): ReactElement {
  const setIsOpen = useSetAtom(isDrawerOpenAtom);
  const hasNoFiles = useFileChoices().data?.count === 0;
  const select = (
    <Button size="sm" onClick={() => setIsOpen(true)}>
      Select File(s)
    </Button>
  );
  return (
    <Panel>
      {hasNoFiles ? (
        <NoFiles />
      ) : (
        <Empty icon={ChartLine} title="No file is selected" actions={select}>
          Select one file to see its graphs, or several to overlay them.
        </Empty>
      )}
    </Panel>
  );
}

function MissingFiles({ ids }: { ids: readonly string[] }): ReactElement {
  const [chosen, setChosen] = useAtom(chosenFilesAtom);
  return (
    <Notice
      status="warning"
      title={`${counted(ids.length, 'selected file')} cannot be found`}
      lines={['It was deleted, or belongs to another workspace.']}
      onClose={() => setChosen(chosen.filter(({ id }) => !ids.includes(id)))}
    />
  );
}

function Graphs(): ReactElement {
  const workspaceId = useWorkspace().id;
  const client = useQueryClient();
  const templates = useGraphTemplates();
  const freeGraphs = useFreeGraphs().graphs;
  const graphs = useMemo(() => [...freeGraphs, ...(templates.data ?? [])], [freeGraphs, templates.data]);
  const style = usePreference(graphSettings);
  const { files, isPending, missing, error } = useSelection();
  const [dimension, setDimension] = useAtom(dimensionAtom);
  const isComparing = useAtomValue(isComparingAtom);
  const [layers, setLayers] = useAtom(layersAtom);
  const primary = graphs.find((graph) => graph.id === layers?.[0] && kindOf(graph) === 'map');
  const pinning = usePinning();

  const hasFiles = files.length > 0;
  const setTab = useSetAtom(drawerTabAtom);
  useEffect(() => void (hasFiles || setTab('Files')), [hasFiles, setTab]);
  // A link may ask for a Layered View that cannot be shown.
  const isLoaded = templates.data !== undefined && !style.isPending && !isPending && !error;
  useEffect(() => {
    if (isLoaded && layers && !(primary && hasFiles)) setLayers(null);
  }, [isLoaded, layers, primary, hasFiles, setLayers]);

  function content(): ReactNode {
    if (!templates.data) return <Pending query={templates} subject="the graphs" />;
    if (error) {
      const retry = (): void => void client.invalidateQueries({ queryKey: queryKeys.files(workspaceId) });
      return <Failure title="Could not load the selected files" error={error} onRetry={retry} />;
    }
    if (style.isPending || (isPending && !hasFiles)) return <Loading />;
    if (isComparing && files.length < 2 && !isPending) return null;
    if (!hasFiles) return <SelectPrompt />;
    const runs = files.flatMap(({ id, file_source }) => (file_source === 'simulated' ? id : []));
    return (
      <>
        <Toolbar files={files} />
        <Suspense>{runs.length > 1 && <InputDifferences fileIds={runs} />}</Suspense>
        <MappingOffers files={files} />
        <Cards graphs={graphs} files={files} />
      </>
    );
  }

  const actions = (
    <>
      <Choice
        label="Dimension"
        size="sm"
        options={DIMENSION_NAMES}
        value={dimension}
        onChange={setDimension}
      />
      <PauseAllButton />
      {!pinning.isPinned && <CustomizeButton />}
    </>
  );
  return (
    <StyleContext value={style.value}>
      {/* Graphs use all the width that there is. */}
      <Box me={pinning.isPinned ? DRAWER_WIDTH : undefined} css={{ '& > *': { maxW: 'none !important' } }}>
        <Page title="Graphs" hint={HELP} actions={actions}>
          <WebGlNotice />
          {missing.length > 0 && <MissingFiles ids={missing} />}
          {isComparing && <ComparePanel selected={files} />}
          {content()}
        </Page>
      </Box>
      {!pinning.isPinned && <FloatingCustomizeButton />}
      <SettingsDrawer
        {...pinning}
        hasFiles={hasFiles}
        tabs={{
          Files: <FilesTab files={files} />,
          Graphs: <GraphsTab graphs={graphs} files={files} />,
          Layout: <LayoutTab />,
          Style: <StyleTab />,
        }}
      />
      {primary && hasFiles && <LayeredView primary={primary} graphs={graphs} files={files} />}
      <Dialogs files={files} />
      <Playback />
    </StyleContext>
  );
}

export function GraphsPage(): ReactElement {
  const store = useViewInAddress(useWorkspace().id);
  // The workers load while the page asks for its files.
  useEffect(() => {
    prepareFirstReader();
    renderWorker();
  }, []);
  return (
    <Provider store={store}>
      <Graphs />
    </Provider>
  );
}
