import { Box, Flex, Heading, IconButton } from '@chakra-ui/react';
import { useSortable } from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import { uniqBy } from 'es-toolkit';
import { useAtomValue } from 'jotai';
import { GripVertical } from 'lucide-react';
import {
  Activity,
  createRef,
  memo,
  useCallback,
  useRef,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { isFreeGraph, kindOf, type Graph } from '../../../graphs/freeGraph';
import { plotVariables } from '../../../graphs/template';
import { RefusalScope, useRefusals } from '../../ui/refusals';
import { useOnScreen } from '../../ui/useOnScreen';
import { isComparingAtom, layersAtom } from './atoms';
import { CardMenu } from './CardMenu';
import { CardPlot } from './CardPlot';
import { NothingToDraw, type FileState } from './CardStates';
import { CardTools } from './CardTools';
import type { SelectedFile } from './files';
import { isMapped } from './graphList';
import { SliderBar } from './SliderBar';
import { useCardFacts } from './useCardFacts';
import type { Pictures } from './usePicture';
import { useCountedSlider } from './useSlider';

interface GraphCardProps {
  graph: Graph;
  files: readonly SelectedFile[];
  isInTopRow: boolean;
}

/** A card with nothing to plot is low, so that the mapped ones come into view sooner. */
const UNMAPPED_HEIGHT = '7rem';
/** A plot in (R, Z) has equal scales, so a low one is narrow too. On a phone, legends and sliders take more room. */
const LOWEST = {
  lines: { '--lowest': '150px', smDown: { '--lowest': '15rem' } },
  section: { '--lowest': '20rem', smDown: { '--lowest': '22.5rem' } },
};
const HEIGHT = 'max(var(--lowest), var(--plot-height)) + var(--difference-height)';
/** A narrow card has no room for a map's difference beside it. */
const STACKED_MAPS = {
  '@container (max-width: 30rem)': { pt: `calc(${HEIGHT} + 14rem)`, '--map-flow': 'column' },
};

const Content = memo(function Content({ graph, files, isInTopRow }: GraphCardProps): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  const [pictures] = useState<Pictures>(() => ({ plot: createRef(), difference: createRef() }));
  const refusals = useRefusals();
  const isCovered = useAtomValue(layersAtom) !== null;
  const isSeen = useOnScreen(body, isInTopRow) && !isCovered;
  const isComparing = useAtomValue(isComparingAtom);
  const { described, facts } = useCardFacts(graph, files, isSeen);

  const [failedFrames, setFailedFrames] = useState<FileState[]>([]);
  const onFailures = useCallback(
    (failed: FileState[]) =>
      setFailedFrames((known) => (known.length + failed.length === 0 ? known : failed)),
    [],
  );
  const failed = uniqBy(
    [...described.filter(({ status }) => status === 'failed'), ...(facts ? failedFrames : [])],
    ({ file }) => file.id,
  );

  // A card that has not been seen has read nothing, so its template must tell.
  const willSlide =
    !isFreeGraph(graph) &&
    failed.length === 0 &&
    isMapped(graph, files) &&
    plotVariables(graph).frame !== undefined;
  useCountedSlider(graph.id, facts ? facts.track?.isTime : willSlide || undefined);
  const hasPlot = isMapped(graph, files) && described.some(({ status }) => status !== 'unmapped');
  const isOfLines = ['traces', 'profile'].includes(kindOf(graph));

  return (
    <RefusalScope value={refusals}>
      <Flex align="center" h="8" ps="7" pe="1" gap="0.5">
        <Heading as="h2" flex="1" fontSize="sm" fontWeight="medium" truncate title={graph.name}>
          {graph.name}
        </Heading>
        <CardTools graph={graph} described={described} facts={facts} failed={failed} />
        <CardMenu graph={graph} described={described} facts={facts} failed={failed} pictures={pictures} />
      </Flex>
      <Box
        ref={body}
        position="relative"
        flex="1"
        pt={hasPlot ? `calc(${HEIGHT})` : UNMAPPED_HEIGHT}
        css={[
          LOWEST[isOfLines ? 'lines' : 'section'],
          isComparing && facts?.kind === 'map' ? STACKED_MAPS : undefined,
        ]}
      >
        {/* Out of sight it keeps its last picture, but follows no clock and draws nothing. */}
        <Activity mode={isSeen ? 'visible' : 'hidden'}>
          <Flex position="absolute" inset="0" direction="column" contain="strict">
            {facts ? (
              <CardPlot
                graph={graph}
                files={files}
                facts={facts}
                isComparing={isComparing}
                pictures={pictures}
                onFailures={onFailures}
              />
            ) : (
              <NothingToDraw graph={graph} states={described} />
            )}
            {facts?.track && <SliderBar track={facts.track} />}
          </Flex>
        </Activity>
      </Box>
    </RefusalScope>
  );
});

/** The frame alone follows a drag, so that the content is not drawn again. */
export function GraphCard({
  graph,
  files,
  isInTopRow,
  isFixed,
}: GraphCardProps & { isFixed: boolean }): ReactElement {
  const { setNodeRef, setActivatorNodeRef, attributes, listeners, transform, transition, isDragging } =
    useSortable({ id: graph.id, disabled: isFixed });
  return (
    <Box
      as="section"
      ref={setNodeRef}
      aria-label={graph.name}
      position="relative"
      display="flex"
      flexDirection="column"
      containerType="inline-size"
      bg="bg.panel"
      borderWidth="1px"
      rounded="md"
      // A layer of its own. Else the browser sorts every card's parts among all the canvases at each frame.
      willChange="transform"
      scrollMarginTop="calc(var(--chakra-sizes-top-bar) + 1rem)"
      {...(isDragging && { zIndex: 2, shadow: 'lg', borderColor: 'brand.solid' })}
      style={{ transform: CSS.Translate.toString(transform), transition }}
    >
      <IconButton
        ref={setActivatorNodeRef}
        aria-label={`Move ${graph.name}`}
        position="absolute"
        top="1"
        insetStart="0.5"
        size="2xs"
        variant="ghost"
        colorPalette="gray"
        color="fg.subtle"
        cursor={isDragging ? 'grabbing' : 'grab'}
        touchAction="none"
        disabled={isFixed}
        {...attributes}
        {...listeners}
      >
        <GripVertical />
      </IconButton>
      <Content graph={graph} files={files} isInTopRow={isInTopRow} />
    </Box>
  );
}
