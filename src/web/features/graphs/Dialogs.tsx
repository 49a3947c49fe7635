import { Flex } from '@chakra-ui/react';
import { useAtom, useSetAtom } from 'jotai';
import { lazy, Suspense, useEffect, useMemo, type ReactElement } from 'react';
import type { FreeGraph } from '../../../graphs/freeGraph';
import { FreeGraphDialog, MappingPanel, readGeqdskText } from '../graph-data';
import { ImageExportDialog } from '../image-export';
import { useWorkspace } from '../workspaces';
import { dialogAtom, dimensionAtom, forgetCardAtom } from './atoms';
import { CardPlot } from './CardPlot';
import { NothingToDraw } from './CardStates';
import { ExportDialog } from './ExportDialog';
import type { SelectedFile } from './files';
import { SliderBar } from './SliderBar';
import { useCardFacts } from './useCardFacts';
import { useFreeGraphs } from './useFreeGraphs';
import { useCountedSlider } from './useSlider';

const SimulateDialog = lazy(async () => ({ default: (await import('../shots')).SimulateDialog }));

/** When this changes, the zoom, unit, signal and slider that were chosen mean nothing any more. */
const contentOf = ({ value, axes }: FreeGraph): string => JSON.stringify([value, axes]);

function Preview({ graph, file }: { graph: FreeGraph; file: SelectedFile }): ReactElement {
  const files = useMemo(() => [file], [file]);
  const { described, facts } = useCardFacts(graph, files);
  useCountedSlider(graph.id, facts?.track?.isTime);
  const forget = useSetAtom(forgetCardAtom);
  const content = contentOf(graph);
  useEffect(() => () => forget(graph.id), [forget, graph.id, content]);
  return (
    <Flex position="relative" direction="column" h="full">
      {facts ? (
        <CardPlot graph={graph} files={files} facts={facts} />
      ) : (
        <NothingToDraw graph={graph} states={described} />
      )}
      {facts?.track && <SliderBar track={facts.track} />}
    </Flex>
  );
}

/** Whichever of the page's dialogs is open. */
export function Dialogs({ files }: { files: readonly SelectedFile[] }): ReactElement | null {
  const [dialog, setDialog] = useAtom(dialogAtom);
  const setDimension = useSetAtom(dimensionAtom);
  const forget = useSetAtom(forgetCardAtom);
  const { keep } = useFreeGraphs();
  const workspaceId = useWorkspace().id;
  const close = (): void => setDialog(null);
  if (!dialog || files.length === 0) return null;
  if (dialog.kind === 'mapping')
    return <MappingPanel template={dialog.template} files={files} onClose={close} />;
  if (dialog.kind === 'export') return <ExportDialog file={dialog.file} onClose={close} />;
  if (dialog.kind === 'simulate')
    return (
      <Suspense>
        <SimulateDialog
          file={dialog.file}
          read={(cancelled) => readGeqdskText(workspaceId, dialog.file, dialog.time, cancelled)}
          onClose={close}
        />
      </Suspense>
    );
  if (dialog.kind === 'image')
    return <ImageExportDialog title={dialog.title} plot={dialog.plot} view={dialog.view} onClose={close} />;
  return (
    <FreeGraphDialog
      files={files}
      initial={dialog.graph}
      preview={(graph, { id }) => <Preview graph={graph} file={files.find((file) => file.id === id)!} />}
      onKeep={(graph) => {
        if (!keep(graph)) return;
        close();
        if (dialog.graph) {
          if (contentOf(dialog.graph) !== contentOf(graph)) forget(graph.id);
          return;
        }
        setDimension('All');
        scrollTo({ top: 0 });
      }}
      onClose={close}
    />
  );
}
