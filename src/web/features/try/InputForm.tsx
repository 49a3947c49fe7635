import { Accordion, Stack } from '@chakra-ui/react';
import { useAtomValue } from 'jotai';
import type { ReactElement, ReactNode } from 'react';
import type { Draft } from '../../../formats/nsfsim/editing/draft';
import { AVERAGE_KEYS } from '../../../formats/nsfsim/input';
import { isUsed, PARAMETERS, type ParameterKey } from '../../../formats/nsfsim/parameters';
import type { Machine } from '../../../model/machine';
import {
  FirstStateFields,
  issuesAtom,
  LoopFields,
  ModelFields,
  SourceFields,
  SupplyFields,
} from '../input-editor';
import { COILS, CONTROL, DISCHARGE, EQUILIBRIUM, MESH, TRANSPORT, type Labels } from './labels';
import { ParameterField } from './ParameterField';
import { HeatingFields, ImposedFields, listings, SignalFields } from './StepFields';

export function InputForm({ draft, machine }: { draft: Draft; machine: Machine }): ReactElement {
  const issues = useAtomValue(issuesAtom);
  const fields = (labels: Labels): ReactElement[] =>
    (Object.entries(labels) as [ParameterKey, string][]).map(([name, label]) => (
      <ParameterField
        key={name}
        {...{ name, label, machine }}
        value={draft.parameters[name] ?? PARAMETERS[name].fallback}
        used={isUsed(PARAMETERS[name], draft.parameters)}
        error={issues.find(({ path }) => path === name)?.message}
      />
    ));
  const steps = { draft, machine, issues };
  return (
    <Accordion.Root multiple lazyMount defaultValue={['Discharge', 'Heating', 'Position']} size="sm">
      <Group title="Discharge">{fields(DISCHARGE)}</Group>
      <Group title="Heating">
        <SourceFields />
        <HeatingFields {...steps} />
      </Group>
      <Group title="Position control">{fields(CONTROL)}</Group>
      <Group title="Other loops">
        <LoopFields />
      </Group>
      <Group title="Supplies">
        <SupplyFields machine={machine} />
      </Group>
      <Group title="Coil signals">
        {fields(COILS)}
        <SignalFields {...steps} />
      </Group>
      <Group title="Transport">{fields(TRANSPORT)}</Group>
      <Group title="Models">
        <ModelFields />
      </Group>
      <Group title="Density and wall at the start">
        <FirstStateFields />
      </Group>
      {listings(draft, AVERAGE_KEYS).length > 0 && (
        <Group title="Imposed values">
          <ImposedFields {...steps} />
        </Group>
      )}
      <Group title="First equilibrium">{fields(EQUILIBRIUM)}</Group>
      <Group title="Mesh">{fields(MESH)}</Group>
    </Accordion.Root>
  );
}

function Group({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    // The value goes into element ids, which may hold no space.
    <Accordion.Item value={title.split(' ')[0]}>
      <Accordion.ItemTrigger
        px="3"
        py="1.5"
        fontSize="xs"
        fontWeight="semibold"
        justifyContent="space-between"
        cursor="pointer"
        _focusVisible={{ outlineOffset: '-2px' }}
      >
        {title}
        <Accordion.ItemIndicator />
      </Accordion.ItemTrigger>
      <Accordion.ItemContent>
        <Stack gap="1" px="3" pt="0.5" pb="3">
          {children}
        </Stack>
      </Accordion.ItemContent>
    </Accordion.Item>
  );
}
