import { Button, Flex, Grid, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useRef, type ReactElement } from 'react';
import type { Source, SourceList } from '../../../model/graphs/source';
import type { GraphTemplate, GraphVariable } from '../../../model/graphs/template';
import { Select } from '../../ui/Select';
import { useWorkspace } from '../workspaces';
import {
  axisOrders,
  bringsCoordinates,
  entryOf,
  sourcesFor,
  withAxes,
  withCoordinates,
  withSource,
  withUnit,
  type Draft,
} from './mappingDraft';
import { offersQuery, type GraphFile } from './queries';
import { readerOf } from './readers';
import { shapeText } from './sourceText';
import { ROW_COLUMNS, VariableRow, WHOLE_LINE } from './VariableRow';

interface FileMappingProps extends SourceList {
  file: GraphFile;
  template: GraphTemplate;
  draft: Draft;
  disabled: boolean;
  onChange(change: (draft: Draft) => Draft): void;
}

/** A source and a unit for each variable, in one file. */
export function FileMapping({
  file,
  template,
  sources,
  complete,
  draft,
  disabled,
  onChange,
}: FileMappingProps): ReactElement {
  const workspaceId = useWorkspace().id;
  const offers = useQuery({ ...offersQuery(workspaceId, file.id), enabled: !disabled });
  const offer = draft.length === 0 ? offers.data?.find(({ graph }) => graph === template.id) : undefined;
  const order = axisOrders(template, sources, draft);
  const newest = useRef<Source | null>(null);

  async function choose(variable: GraphVariable, source: Source | null): Promise<void> {
    onChange((last) => withSource(last, variable, source));
    if (!bringsCoordinates(template, variable.variable)) return;
    newest.current = source;
    // Without an answer, the coordinates are simply left to the user.
    const details =
      source &&
      (await readerOf(workspaceId, file)
        .ask('details', source.path)
        .catch(() => null));
    if (details && newest.current === source) onChange((last) => withCoordinates(last, template, details));
  }

  return (
    <Stack gap="3">
      {offer && (
        <Flex gap="3" px="3" py="2" align="center" justify="space-between" rounded="md" bg="brand.subtle">
          <Text minW="0" overflowWrap="anywhere">
            {offer.from
              ? `The mapping of ${offer.from.original_name} fits this file.`
              : 'The names and units in this file suggest a mapping.'}
          </Text>
          <Button size="xs" variant="outline" bg="bg" onClick={() => onChange(() => offer.mapping)}>
            Fill in
          </Button>
        </Flex>
      )}
      {template.type.name === 'PB' && (
        <Text color="fg.muted">Give either one array of (R, Z) pairs, or R and Z apart.</Text>
      )}
      {template.variables.map((variable) => {
        const entry = entryOf(draft, variable.variable);
        return (
          <VariableRow
            key={variable.variable}
            variable={variable}
            entry={entry}
            source={sources.find(({ path }) => path === entry?.source)}
            offered={sourcesFor(template, variable, sources, draft)}
            isOptional={!variable.required && template.type.name !== 'PB'}
            disabled={disabled}
            onSource={(source) => void choose(variable, source)}
            onUnit={(unit) => onChange((last) => withUnit(last, variable.variable, unit))}
          />
        );
      })}
      {order && (
        <Grid templateColumns={ROW_COLUMNS} columnGap="2" rowGap="1" alignItems="center">
          <Text gridColumn={WHOLE_LINE} fontWeight="medium">
            Order of axes
          </Text>
          <Select
            gridColumn={WHOLE_LINE}
            label="Order of axes"
            disabled={disabled}
            value={order.chosen?.join() ?? ''}
            options={[
              ['', 'As the file says'],
              ...order.orders.map(({ axes, name }) => [axes.join(), name] as const),
            ]}
            onChange={(key) =>
              onChange((last) =>
                withAxes(last, template, order.orders.find(({ axes }) => axes.join() === key)?.axes),
              )
            }
          />
          <Text fontSize="xs" color="fg.muted">
            of {shapeText(order)}
          </Text>
        </Grid>
      )}
      {!complete && (
        <Text fontSize="xs" color="fg.muted">
          The file holds more datasets than could be listed.
        </Text>
      )}
    </Stack>
  );
}
