import { Button, Flex, Grid, Link, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import type { GraphTemplate, GraphVariable } from '../../../graphs/template';
import type { SourceList } from '../../../model/files/source';
import { Select } from '../../ui/Select';
import { useWorkspace } from '../workspaces';
import {
  axisOrders,
  entryOf,
  sourcesFor,
  withAxes,
  isSameMapping,
  withHint,
  withUnit,
  type Draft,
} from './mappingDraft';
import { offersQuery, type GraphFile } from './queries';
import { shapeText } from './sourceText';
import { useSourceChoice } from './useSourceChoice';
import { ROW_COLUMNS, VariableRow, WHOLE_LINE } from './VariableRow';

interface FileMappingProps extends SourceList {
  file: GraphFile;
  template: GraphTemplate;
  draft: Draft;
  /** What the file's layout gives the graph. Empty if nothing. */
  automatic: Draft;
  disabled: boolean;
  onChange(change: (draft: Draft) => Draft): void;
}

function Suggestion({
  action,
  onTake,
  children,
}: {
  action: string;
  onTake(): void;
  children: string;
}): ReactElement {
  return (
    <Flex gap="3" px="3" py="2" align="center" justify="space-between" rounded="md" bg="brand.subtle">
      <Text minW="0" overflowWrap="anywhere">
        {children}
      </Text>
      <Button size="xs" variant="outline" bg="bg" onClick={onTake}>
        {action}
      </Button>
    </Flex>
  );
}

/** A source and a unit for each variable, in one file. */
export function FileMapping({
  file,
  template,
  sources,
  complete,
  draft,
  automatic,
  disabled,
  onChange,
}: FileMappingProps): ReactElement {
  const workspaceId = useWorkspace().id;
  const offers = useQuery({ ...offersQuery(workspaceId, file.id), enabled: !disabled });
  const offer = draft.length === 0 ? offers.data?.find(({ graph }) => graph === template.id) : undefined;
  const order = axisOrders(template, sources, draft);
  const choice = useSourceChoice(file, template, draft, onChange);

  function take(mapping: Draft): void {
    choice.reset();
    onChange(() => mapping);
  }

  function remarkOn(variable: GraphVariable): ReactNode {
    if (choice.wasEmptied(variable)) return 'It was emptied, since it went with the dataset before.';
    const rival = choice.rivalOf(variable);
    if (!rival) return null;
    return (
      <>
        The file gives the plotted dataset another {variable.parameter}: {rival.source}.{' '}
        {!disabled && (
          <Link asChild onClick={() => onChange((last) => withHint(last, variable, rival))}>
            <button type="button">Use that</button>
          </Link>
        )}
      </>
    );
  }

  const restore = !disabled && automatic.length > 0 && !isSameMapping(draft, automatic) && (
    <Suggestion action="Restore automatic mapping" onTake={() => take(automatic)}>
      The layout of this file gives the graph a mapping of its own.
    </Suggestion>
  );
  return (
    <Stack gap="3">
      {draft.length === 0 && restore}
      {offer && !restore && (
        <Suggestion action="Fill in" onTake={() => take(offer.mapping)}>
          {offer.from
            ? `The mapping of ${offer.from.original_name} fits this file.`
            : 'The names and units in this file suggest a mapping.'}
        </Suggestion>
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
            remark={remarkOn(variable)}
            onSource={(source) => choice.choose(variable, source)}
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
      {/* Above, it would push the rows from under the pointer at the first change. */}
      {draft.length > 0 && restore}
      {!complete && (
        <Text fontSize="xs" color="fg.muted">
          The file holds more datasets than could be listed.
        </Text>
      )}
    </Stack>
  );
}
