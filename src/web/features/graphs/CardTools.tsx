// The right of a card's title bar.
import { Badge, IconButton, Spinner, type IconButtonProps } from '@chakra-ui/react';
import { CircleAlert, Info, Maximize2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { DEFAULT_LAYERS } from '../../../graphs/catalogue';
import { isFreeGraph, type Graph } from '../../../graphs/freeGraph';
import { counted } from '../../ui/format';
import { Hint } from '../../ui/Hint';
import { Select } from '../../ui/Select';
import { useCardView } from './atoms';
import { failureLines, noteLines, retryFailed, type FileState } from './CardStates';
import type { GraphFacts } from './facts';
import type { CardFacts } from './useCardFacts';
import { useLayeredView } from './useViewInAddress';

interface ToolProps extends IconButtonProps {
  label: string;
  /** More than the label. A tap shows it too. */
  hint?: string;
  children: ReactNode;
}

export function Tool({ label, hint, ...button }: ToolProps): ReactElement {
  return (
    <Hint text={hint ?? label} opensOnTap={hint !== undefined}>
      <IconButton aria-label={label} size="2xs" variant="ghost" colorPalette="gray" {...button} />
    </Hint>
  );
}

function FailureTool({ failed }: { failed: readonly FileState[] }): ReactElement | null {
  if (failed.length === 0) return null;
  const label = `Failed to load ${failed.length} file(s)`;
  return (
    <Tool
      label={label}
      hint={[label, ...failureLines(failed), 'Click to try again.'].join('\n')}
      color="fg.error"
      onClick={() => retryFailed(failed)}
    >
      <CircleAlert />
    </Tool>
  );
}

function Notes({ described, facts }: CardFacts): ReactElement | null {
  const notes = noteLines(described);
  const disagree = facts?.unitsAgree === false;
  if (disagree)
    notes.unshift('The files’ units cannot be converted to each other. The axes name those of the first.');
  if (notes.length === 0) return null;
  return (
    <Tool
      label={`Note: ${notes.join(' ')}`}
      hint={notes.join('\n')}
      color={disagree ? 'fg.error' : 'fg.muted'}
      cursor="help"
    >
      <Info />
    </Tool>
  );
}

function UnmappedBadge({
  graph,
  described,
}: Pick<CardFacts, 'described'> & { graph: Graph }): ReactElement | null {
  const names = described.flatMap(({ file, status }) => (status === 'unmapped' ? file.label : []));
  if (names.length === 0) return null;
  const label = `${counted(names.length, 'file')} ${isFreeGraph(graph) ? 'without this graph’s datasets' : 'not mapped'}`;
  return (
    <Hint text={[label, ...names].join('\n')} opensOnTap>
      <Badge
        role="img"
        aria-label={label}
        tabIndex={0}
        focusVisibleRing="outside"
        colorPalette="orange"
        mx="1"
      >
        {names.length}
      </Badge>
    </Hint>
  );
}

export function UnitSelect({
  graph,
  facts: { units, unit },
}: {
  graph: Graph;
  facts: GraphFacts;
}): ReactElement | null {
  const [, change] = useCardView(graph.id);
  if (units.length < 2) return null;
  const options = units.map((each) => [each, each] as const);
  return (
    <Select
      isQuiet
      label="Unit"
      value={unit ?? ''}
      options={options}
      onChange={(chosen) => change({ unit: chosen })}
    />
  );
}

function LayeredViewTool({ graph: { id } }: { graph: Graph }): ReactElement {
  const { open } = useLayeredView();
  return (
    <Tool label="Open Layered View" onClick={() => open(id === DEFAULT_LAYERS[0] ? DEFAULT_LAYERS : [id])}>
      <Maximize2 />
    </Tool>
  );
}

function ViewTools({ graph, facts }: { graph: Graph; facts: GraphFacts }): ReactElement {
  const [{ trace = '' }, change] = useCardView(graph.id);
  return (
    <>
      {facts.signals.length > 1 && (
        <Select
          isQuiet
          label="Signal"
          value={facts.signals.includes(trace) ? trace : ''}
          options={[
            ['', `All ${facts.signals.length}`],
            ...facts.signals.map((name) => [name, name] as const),
          ]}
          onChange={(chosen) => change({ trace: chosen || undefined, y: undefined })}
        />
      )}
      <UnitSelect graph={graph} facts={facts} />
      {facts.kind === 'map' && <LayeredViewTool graph={graph} />}
    </>
  );
}

export function CardTools({
  graph,
  described,
  facts,
  failed,
}: CardFacts & { graph: Graph; failed: readonly FileState[] }): ReactElement {
  return (
    <>
      {facts && described.some(({ status }) => status === 'loading') && (
        <Spinner
          role="status"
          aria-label="Loading more files"
          size="xs"
          mx="1"
          color="fg.muted"
          flexShrink="0"
        />
      )}
      <FailureTool failed={failed} />
      <UnmappedBadge graph={graph} described={described} />
      <Notes described={described} facts={facts} />
      {facts && <ViewTools graph={graph} facts={facts} />}
    </>
  );
}
