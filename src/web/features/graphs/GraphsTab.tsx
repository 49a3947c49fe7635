import { Checkbox, Separator, Stack, Text } from '@chakra-ui/react';
import { groupBy } from 'es-toolkit';
import type { ReactElement } from 'react';
import { typeOf, type Graph } from '../../../graphs/freeGraph';
import { graphLayoutSettings } from '../../../graphs/graphSettings';
import { usePreference } from '../preferences';
import type { SelectedFile } from './files';
import { groupOf, isMapped, withHidden } from './graphList';

export function GraphsTab({
  graphs,
  files,
}: {
  graphs: readonly Graph[];
  files: readonly SelectedFile[];
}): ReactElement {
  const { value, update } = usePreference(graphLayoutSettings);

  /** Ticked if all of these are shown, and half ticked if some are. */
  function toggle(name: string, members: readonly Graph[], remark?: string): ReactElement {
    const ids = members.map(({ id }) => id);
    const shown = ids.filter((id) => !value.hiddenGraphs.includes(id)).length;
    return (
      <Checkbox.Root
        key={ids.join()}
        size="sm"
        py="1"
        cursor="pointer"
        checked={shown === ids.length || (shown > 0 && 'indeterminate')}
        onCheckedChange={() => update((layout) => withHidden(layout, ids, shown === ids.length))}
      >
        <Checkbox.HiddenInput />
        <Checkbox.Control />
        <Checkbox.Label flex="1" minW="0" truncate fontWeight={remark ? 'normal' : 'semibold'}>
          {name}
        </Checkbox.Label>
        <Text as="span" fontSize="xs" color="fg.muted">
          {remark ?? `${shown} of ${ids.length}`}
        </Text>
      </Checkbox.Root>
    );
  }

  return (
    <Stack gap="2">
      {toggle('All graphs', graphs)}
      <Separator />
      {Object.entries(groupBy(graphs, groupOf)).map(([group, members]) => (
        <Stack key={group} role="group" aria-label={group} gap="0">
          {toggle(group, members)}
          <Stack ps="6" gap="0">
            {members.map((graph) =>
              toggle(graph.name, [graph], isMapped(graph, files) ? typeOf(graph) : 'not mapped'),
            )}
          </Stack>
        </Stack>
      ))}
    </Stack>
  );
}
