import { IconButton, Menu, Portal } from '@chakra-ui/react';
import { useSetAtom } from 'jotai';
import { BookmarkPlus, Cable, EllipsisVertical, EyeOff, Pencil, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { isFreeGraph, type FreeGraph, type Graph } from '../../../graphs/freeGraph';
import { graphLayoutSettings } from '../../../graphs/graphSettings';
import { usePreference } from '../preferences';
import { dialogAtom, useCardView } from './atoms';
import type { FileState } from './CardStates';
import { DownloadItems } from './DownloadItems';
import { withHidden } from './graphList';
import { MenuItem } from './MenuItem';
import type { CardFacts } from './useCardFacts';
import { useFreeGraphs } from './useFreeGraphs';
import type { Pictures } from './usePicture';

interface CardMenuProps extends CardFacts {
  graph: Graph;
  failed: readonly FileState[];
  pictures: Pictures;
}

function FreeGraphItems({ graph }: { graph: FreeGraph }): ReactElement {
  const open = useSetAtom(dialogAtom);
  const { keptIds, keep, remove } = useFreeGraphs();
  return (
    <>
      <MenuItem icon={Pencil} label="Edit graph" onClick={() => open({ kind: 'free', graph })} />
      {!keptIds.includes(graph.id) && (
        <MenuItem icon={BookmarkPlus} label="Keep as card" onClick={() => keep(graph)} />
      )}
      <MenuItem icon={Trash2} label="Remove card" onClick={() => remove(graph.id)} />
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

function Items(props: CardMenuProps): ReactElement {
  const { graph, facts } = props;
  const open = useSetAtom(dialogAtom);
  const { update } = usePreference(graphLayoutSettings);
  return (
    <>
      {isFreeGraph(graph) ? (
        <FreeGraphItems graph={graph} />
      ) : (
        <MenuItem
          icon={Cable}
          label="Data mapping"
          onClick={() => open({ kind: 'mapping', template: graph })}
        />
      )}
      {facts && <DownloadItems {...props} facts={facts} />}
      {facts && !facts.equalScales && facts.kind !== 'map' && <ScaleItems graph={graph} />}
      <Menu.Separator />
      <MenuItem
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
          <Menu.Content maxW="sm">
            <Items {...props} />
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}
