// What a card's menu can download.
import { Menu } from '@chakra-ui/react';
import { useAtomValue } from 'jotai';
import { ImageDown, Table } from 'lucide-react';
import { use, type ReactElement, type RefObject } from 'react';
import type { Graph } from '../../../graphs/freeGraph';
import { RefusalScope } from '../../ui/refusals';
import { downloadCsv } from '../graph-data';
import { useWorkspace } from '../workspaces';
import { isComparingAtom, useCardView, type Picture } from './atoms';
import type { FileState } from './CardStates';
import { downloadDifference, plottedParts, shownUnits } from './cardTables';
import { pairOf, type Pair } from './comparing';
import { EquilibriumItems } from './EquilibriumItems';
import type { GraphFacts } from './facts';
import { MenuItem } from './MenuItem';
import { atMoment } from './momentText';
import { useGraphStyle } from './settings';
import type { CardFacts } from './useCardFacts';
import { useImageDialog, type Pictures } from './usePicture';
import { usePointIndex } from './useSlider';

interface DownloadProps extends CardFacts {
  graph: Graph;
  facts: GraphFacts;
  failed: readonly FileState[];
  pictures: Pictures;
}

/** The slider's value, and whether its box shows refused text in place of that. */
interface Moment {
  time: number | undefined;
  disabled: boolean | undefined;
}

function ImageItem(props: {
  label: string;
  pictureRef: RefObject<Picture | null>;
  disabled?: boolean;
}): ReactElement {
  const { pictureRef, ...item } = props;
  return <MenuItem icon={ImageDown} {...item} onClick={useImageDialog(pictureRef)} />;
}

function DifferenceItems(props: DownloadProps & Moment & { pair: Pair }): ReactElement {
  const { graph, facts, pictures, pair, time, disabled } = props;
  const workspaceId = useWorkspace().id;
  const [{ trace }] = useCardView(graph.id);
  const { track, kind, signals } = facts;
  const compared = { facts, pair, signal: signals.find((name) => name === trace) };
  return (
    <>
      <Menu.Separator />
      {kind !== 'outline' && kind !== 'point' && (
        <ImageItem
          label="Download image of the difference"
          pictureRef={pictures.difference}
          disabled={disabled}
        />
      )}
      <MenuItem
        icon={Table}
        label="Download CSV of the difference"
        disabled={disabled}
        onClick={() =>
          void downloadDifference(workspaceId, atMoment(graph.name, track, time), compared, [time])
        }
      />
      {track && track.points.length > 1 && (
        <MenuItem
          icon={Table}
          label="Download CSV of the difference in all frames"
          onClick={() => void downloadDifference(workspaceId, graph.name, compared, Array.from(track.points))}
        />
      )}
    </>
  );
}

function TableItems({
  graph,
  facts,
  described,
  failed,
  time,
  disabled,
}: DownloadProps & Moment): ReactElement {
  const workspaceId = useWorkspace().id;
  const [card] = useCardView(graph.id);
  // Without a legend nothing could be shown again, so nothing is hidden.
  const view = useGraphStyle().legend ? card : { trace: card.trace };
  const { track, kind } = facts;
  const hasFrames = track !== null && track.points.length > 1 && kind !== 'point';
  const drawn = described.filter(({ file }) => !failed.some((each) => each.file.id === file.id));
  const save = (title: string, files: typeof described, at?: number): void =>
    void downloadCsv(workspaceId, title, plottedParts(facts, files, view, at), shownUnits(facts));
  return (
    <>
      <MenuItem
        icon={Table}
        label={hasFrames ? 'Download CSV of this frame' : 'Download CSV'}
        disabled={disabled}
        onClick={() => save(hasFrames ? atMoment(graph.name, track, time) : graph.name, drawn, time)}
      />
      {hasFrames && (
        <MenuItem
          icon={Table}
          label="Download CSV of all frames"
          onClick={() => save(graph.name, described)}
        />
      )}
    </>
  );
}

export function DownloadItems(props: DownloadProps): ReactElement {
  const { graph, facts, described, pictures } = props;
  const index = usePointIndex(facts.track);
  const moment: Moment = { time: facts.track?.points[index], disabled: use(RefusalScope)?.isBlocking };
  const pair = useAtomValue(isComparingAtom) && facts.unitsAgree && pairOf(facts, described);
  return (
    <>
      <ImageItem label="Download custom image" pictureRef={pictures.plot} disabled={moment.disabled} />
      <TableItems {...props} {...moment} />
      {graph.id === 'MEP' && <EquilibriumItems described={described} {...moment} />}
      {pair && <DifferenceItems {...props} {...moment} pair={pair} />}
    </>
  );
}
