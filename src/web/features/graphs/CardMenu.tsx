import { IconButton, Menu, Portal } from '@chakra-ui/react';
import { useSetAtom, useStore } from 'jotai';
import {
  BookmarkPlus,
  Cable,
  EllipsisVertical,
  EyeOff,
  FileDown,
  ImageDown,
  Pencil,
  Table,
  Trash2,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement, RefObject } from 'react';
import { graphLayoutSettings } from '../../../model/graphSettings';
import type { Units } from '../../../model/graphs/data';
import { isFreeGraph, type FreeGraph, type Graph } from '../../../model/graphs/freeGraph';
import { downloadCsv, downloadGeqdsk } from '../graph-data';
import { usePreference } from '../preferences';
import { useWorkspace } from '../workspaces';
import { dialogAtom, useCardView, type Picture } from './atoms';
import { pauseAllAtom, pointIndexAtom } from './clocks';
import type { GraphFacts } from './facts';
import { withHidden } from './graphList';
import type { CardFacts } from './useCardFacts';
import { useFreeGraphs } from './useFreeGraphs';

interface CardMenuProps extends CardFacts {
  graph: Graph;
  pictureRef: RefObject<Picture | null>;
}

interface ItemProps {
  icon: LucideIcon;
  label: string;
  disabled?: boolean;
  onClick(): void;
}

function Item({ icon: Icon, label, ...rest }: ItemProps): ReactElement {
  return (
    <Menu.Item value={label} overflowWrap="anywhere" {...rest}>
      <Icon size={14} /> {label}
    </Menu.Item>
  );
}

function FreeGraphItems({ graph }: { graph: FreeGraph }): ReactElement {
  const open = useSetAtom(dialogAtom);
  const { keptIds, keep, remove } = useFreeGraphs();
  return (
    <>
      <Item icon={Pencil} label="Edit graph" onClick={() => open({ kind: 'free', graph })} />
      {!keptIds.includes(graph.id) && (
        <Item icon={BookmarkPlus} label="Keep as card" onClick={() => keep(graph)} />
      )}
      <Item icon={Trash2} label="Remove card" onClick={() => remove(graph.id)} />
    </>
  );
}

function DownloadItems({
  graph,
  described,
  facts,
}: Omit<CardMenuProps, 'pictureRef'> & { facts: GraphFacts }): ReactElement {
  const store = useStore();
  const workspaceId = useWorkspace().id;
  const { track, kind, x, y, value } = facts;
  const files = described.flatMap(({ file, description }) => (description ? file : []));
  const time = (): number | undefined =>
    track?.points[store.get(pointIndexAtom(track.key, track.isTime, track.points, track.start))];
  const units: Units = { x: x.unit ?? undefined, y: y.unit ?? undefined, value: value?.unit ?? undefined };
  const csv = (allFrames: boolean) => () =>
    void downloadCsv(workspaceId, graph, files, { units, time: time(), allFrames });
  const hasFrames = track !== null && track.points.length > 1 && kind !== 'point';
  return (
    <>
      <Item
        icon={Table}
        label={hasFrames ? 'Download CSV of this frame' : 'Download CSV'}
        onClick={csv(false)}
      />
      {hasFrames && <Item icon={Table} label="Download CSV of all frames" onClick={csv(true)} />}
      {graph.id === 'MEP' &&
        files.map((file) => (
          <Item
            key={file.id}
            icon={FileDown}
            label={files.length > 1 ? `Download G-EQDSK of ${file.label}` : 'Download G-EQDSK'}
            onClick={() => void downloadGeqdsk(workspaceId, file, time() ?? 0)}
          />
        ))}
    </>
  );
}

function ScaleItems({ graph }: { graph: Graph }): ReactElement {
  const [view, change] = useCardView(graph.id);
  return (
    <>
      <Menu.Separator />
      {(['X', 'Y'] as const).map((axis) => (
        <Menu.CheckboxItem
          key={axis}
          value={`log${axis}`}
          checked={view[`log${axis}`] ?? false}
          onCheckedChange={(checked) => change({ [`log${axis}`]: checked, [axis.toLowerCase()]: undefined })}
        >
          Log scale on the {axis} axis
          <Menu.ItemIndicator />
        </Menu.CheckboxItem>
      ))}
    </>
  );
}

function Items({ graph, described, facts, pictureRef }: CardMenuProps): ReactElement {
  const open = useSetAtom(dialogAtom);
  const pauseAll = useSetAtom(pauseAllAtom);
  const { update } = usePreference(graphLayoutSettings);
  return (
    <>
      {isFreeGraph(graph) ? (
        <FreeGraphItems graph={graph} />
      ) : (
        <Item icon={Cable} label="Data mapping" onClick={() => open({ kind: 'mapping', template: graph })} />
      )}
      <Item
        icon={ImageDown}
        label="Download custom image"
        disabled={!facts}
        onClick={() => {
          pauseAll();
          if (pictureRef.current) open({ kind: 'image', ...pictureRef.current });
        }}
      />
      {facts && <DownloadItems graph={graph} described={described} facts={facts} />}
      {facts && !facts.equalScales && facts.kind !== 'map' && <ScaleItems graph={graph} />}
      <Menu.Separator />
      <Item
        icon={EyeOff}
        label="Hide graph"
        onClick={() => update((layout) => withHidden(layout, [graph.id], true))}
      />
    </>
  );
}

export function CardMenu(props: CardMenuProps): ReactElement {
  return (
    <Menu.Root lazyMount unmountOnExit positioning={{ placement: 'bottom-end' }}>
      <Menu.Trigger asChild>
        <IconButton aria-label={`Menu of ${props.graph.name}`} size="2xs" variant="ghost" colorPalette="gray">
          <EllipsisVertical />
        </IconButton>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content maxW="xs">
            <Items {...props} />
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}
