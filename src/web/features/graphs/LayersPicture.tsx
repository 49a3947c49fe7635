import { Text } from '@chakra-ui/react';
import { uniq } from 'es-toolkit';
import { useMemo, type ReactElement, type ReactNode, type RefObject } from 'react';
import type { Graph } from '../../../graphs/freeGraph';
import { useGraphDescriptions } from '../graph-data';
import { CardNotice, LayeredPlot } from '../plots';
import { LAYERS_KEY, useHiddenLines, type Picture } from './atoms';
import { failureLines, noteLines } from './CardStates';
import { describeLayers } from './describeLayers';
import type { GraphFacts } from './facts';
import type { SelectedFile } from './files';
import { titleOfFrames } from './momentText';
import { useGraphStyle } from './settings';
import { unitsToRead } from './useCardFacts';
import { useLayerFrames, type Layer } from './useLayerFrames';
import { usePicture } from './usePicture';
import { usePointIndex } from './useSlider';
import { useZoom } from './useZoom';

interface DescribedProps {
  graphs: readonly Graph[];
  files: readonly SelectedFile[];
  children(layers: Layer[]): ReactNode;
}

/** Hooks cannot be called in a loop, so each graph is described by a component of its own. */
export function Described({ graphs: [graph, ...rest], files, children }: DescribedProps): ReactNode {
  const described = useGraphDescriptions(graph, files);
  if (rest.length === 0) return children([{ graph, described }]);
  return (
    <Described graphs={rest} files={files}>
      {(layers) => children([{ graph, described }, ...layers])}
    </Described>
  );
}

interface PictureProps {
  facts: GraphFacts;
  /** The primary first. */
  layers: Layer[];
  shownIds: readonly string[];
  pictureRef: RefObject<Picture | null>;
}

export function LayersPicture({ facts, layers, shownIds, pictureRef }: PictureProps): ReactElement {
  const style = useGraphStyle();
  const [view, setView] = useZoom(LAYERS_KEY);
  const legend = useHiddenLines(LAYERS_KEY);
  const index = usePointIndex(facts.track);
  const shown = layers.filter(({ graph }) => shownIds.includes(graph.id));
  const {
    result: snapshot,
    error,
    retries,
  } = useLayerFrames(layers[0], shown, facts.track?.points[index], unitsToRead(facts));
  const fileCount = layers[0].described.length;
  const plot = useMemo(
    () => snapshot && describeLayers(facts, snapshot.layers, style, fileCount),
    [facts, snapshot, style, fileCount],
  );

  const failures = [
    ...shown.flatMap(({ described }) => failureLines(described)),
    ...(snapshot?.failures ?? []),
  ];
  const names = shown.map(({ graph }) => graph.name);
  const notes = uniq(shown.flatMap(({ described }) => noteLines(described))).join(' ');
  const title = titleOfFrames(names[0], facts.track, snapshot?.layers[0]?.frames ?? []);
  const onShow = usePicture(pictureRef, title, view, Boolean(plot));
  return (
    <>
      <div style={{ position: 'relative', flex: 1 }}>
        {plot && (
          <LayeredPlot
            plot={plot}
            label={names.join('; ')}
            readout
            view={view}
            onViewChange={setView}
            onShow={onShow}
            {...legend}
          />
        )}
        {retries > 0 ? (
          <CardNotice role="status">Failed to get data, retrying... #{retries}</CardNotice>
        ) : error ? (
          <CardNotice role="alert">Failed to load any graph data. {error.message}</CardNotice>
        ) : (
          !plot && <CardNotice role="status">Loading…</CardNotice>
        )}
      </div>
      {notes && (
        <Text px="4" py="1" fontSize="xs" color="fg.muted" lineClamp="2" title={notes}>
          {notes}
        </Text>
      )}
      {failures.length > 0 && (
        <Text role="alert" px="4" py="1" fontSize="xs" color="fg.error" lineClamp="2">
          {failures.join(' ')}
        </Text>
      )}
    </>
  );
}
