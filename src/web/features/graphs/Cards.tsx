import { Button, Flex, Text } from '@chakra-ui/react';
import { useAtom, useSetAtom } from 'jotai';
import { EyeOff } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { isFreeGraph, type Graph } from '../../../graphs/freeGraph';
import { graphLayoutSettings } from '../../../graphs/graphSettings';
import { counted } from '../../ui/format';
import { Panel } from '../../ui/Page';
import { Empty, Loading } from '../../ui/states';
import { usePreference } from '../preferences';
import { dialogAtom, dimensionAtom, shownFreeGraphsAtom } from './atoms';
import { CardGrid } from './CardGrid';
import type { SelectedFile } from './files';
import { hasDimension, inOrder, isMapped, withMove } from './graphList';
import { inRankedOrder, rankingText, useDiffersFirst, useRanking } from './useRanking';

/** The cards that the filter and the layout leave, and what to do where they leave little. */
export function Cards({
  graphs,
  files,
}: {
  graphs: readonly Graph[];
  files: readonly SelectedFile[];
}): ReactElement {
  const { value: layout, update } = usePreference(graphLayoutSettings);
  const [dimension, setDimension] = useAtom(dimensionAtom);
  const open = useSetAtom(dialogAtom);
  const differsFirst = useDiffersFirst(files);
  const ranked = useRanking(graphs, files, differsFirst);
  const ranking = differsFirst ? ranked.data : undefined;
  const ordered = inOrder(graphs, layout.graphOrder);
  const visible = (ranking ? inRankedOrder(ordered, ranking) : ordered).filter(
    ({ id }) => !layout.hiddenGraphs.includes(id),
  );
  const wanted = visible.filter((graph) => hasDimension(graph, dimension));
  const mapped = wanted.filter((graph) => isMapped(graph, files));
  const shown = layout.alwaysHideUnmapped ? mapped : wanted;
  const hideUnmapped = (alwaysHideUnmapped: boolean): void =>
    update((before) => ({ ...before, alwaysHideUnmapped }));

  const setShownFreeGraphs = useSetAtom(shownFreeGraphsAtom);
  const freeTexts = visible
    .filter(isFreeGraph)
    .map((graph) => JSON.stringify(graph))
    .join('\n');
  useEffect(() => setShownFreeGraphs(freeTexts.split('\n').filter(Boolean)), [freeTexts, setShownFreeGraphs]);

  const browse = (size: 'sm' | '2xs', variant: 'outline' | 'ghost'): ReactElement => (
    <Button size={size} variant={variant} onClick={() => open({ kind: 'free' })}>
      Browse the datasets
    </Button>
  );
  const showAll = (
    <Button
      size="sm"
      variant="outline"
      onClick={() => {
        if (dimension !== 'All') setDimension('All');
        else if (wanted.length > 0) hideUnmapped(false);
        else update((before) => ({ ...before, hiddenGraphs: [] }));
      }}
    >
      {dimension !== 'All'
        ? 'Show all dimensions'
        : wanted.length > 0
          ? 'Show unmapped graphs'
          : 'Show all graphs'}
    </Button>
  );

  const move = (movedId: string, targetId: string): void =>
    update((before) => ({ ...before, graphOrder: withMove(graphs, before.graphOrder, movedId, targetId) }));

  if (differsFirst && ranked.isPending) return <Loading label="Finding what differs…" />;
  return (
    <>
      {differsFirst && (
        <Text role="status" my="-1" fontSize="xs" color={ranking ? 'fg.muted' : 'fg.error'}>
          {ranking
            ? rankingText(shown, ranking)
            : `What differs could not be found. ${ranked.error?.message}`}
        </Text>
      )}
      {mapped.length < shown.length && (
        <Flex align="center" columnGap="1" wrap="wrap" my="-2" fontSize="xs" color="fg.muted">
          <Text>
            Not mapped to the selected {files.length === 1 ? 'file' : 'files'}:{' '}
            {counted(shown.length - mapped.length, 'graph')}.
          </Text>
          <Button size="2xs" variant="ghost" onClick={() => hideUnmapped(true)}>
            Hide unmapped graphs
          </Button>
          {browse('2xs', 'ghost')}
        </Flex>
      )}
      {shown.length > 0 ? (
        <CardGrid graphs={shown} files={files} layout={layout} onMove={ranking ? undefined : move} />
      ) : (
        <Panel>
          <Empty
            icon={EyeOff}
            title="No graphs to show"
            actions={
              <>
                {showAll}
                {browse('sm', 'outline')}
              </>
            }
          >
            They are all hidden, filtered out or not mapped.
          </Empty>
        </Panel>
      )}
    </>
  );
}
