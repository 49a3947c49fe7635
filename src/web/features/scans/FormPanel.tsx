import { Button, Field, Flex, Input, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { isEqual } from 'es-toolkit';
import { Play, Plus, Server } from 'lucide-react';
import { useId, useMemo, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { SCAN_LIMITS } from '../../../formats/scan';
import { describeCost, type ScanJob } from '../../../formats/scan/job';
import { offeredKeys } from '../../../formats/settings/offeredKeys';
import { LIMITS } from '../../../model/platform/limits';
import { canWrite } from '../../../model/platform/roles';
import { counted } from '../../ui/format';
import { Panel } from '../../ui/Page';
import { Select } from '../../ui/Select';
import { useWorkspace } from '../workspaces';
import { isSampledRow, NEW_FORM, NEW_ROW, type ScanForm } from './form';
import { KeyRow } from './KeyRow';
import { NEEDS_WRITE_ACCESS, scanAddress, storeScan } from './queries';
import { sourceQuery, useSourceChoices } from './sources';
import { useCheckedScan } from './useCheckedScan';
import { countCores } from './workers';

/** For the workers to load, and to set the machine up. */
const STARTING_SECONDS = 1;
const METHODS = [
  ['sobol', 'Sobol'],
  ['latin', 'Latin hypercube'],
  ['random', 'Random'],
] as const;

interface FormPanelProps {
  form: ScanForm;
  onChange(form: ScanForm): void;
  onRun(job: ScanJob): void;
}

export function FormPanel({ form, onChange, onRun }: FormPanelProps): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const navigate = useNavigate();
  const source = useQuery(sourceQuery(workspaceId, form.source));
  const choices = useSourceChoices(workspaceId);
  const isListed = choices.some(({ options }) => options.some(([id]) => id === form.source));
  const offers = {
    id: useId(),
    keys: useMemo(() => (source.data ? offeredKeys(source.data) : []), [source.data]),
  };
  const { complaints, estimate, error, finish } = useCheckedScan(form, source.data);
  const starting = useMutation({
    async mutationFn(place: 'here' | 'server') {
      const job = await finish!();
      if (place === 'here') onRun(job);
      else await navigate(scanAddress(workspaceId, await storeScan(workspaceId, job, true)));
    },
  });
  const change = (part: Partial<ScanForm>): void => onChange({ ...form, ...part });
  const label = (text: string): ReactElement => <Field.Label fontSize="xs">{text}</Field.Label>;
  const textField = (
    name: 'name' | 'samples' | 'seed' | 'traces',
    title: string,
    more: object = {},
  ): ReactElement => (
    <Field.Root invalid={name in complaints} gap="0.5">
      {label(title)}
      <Input
        size="xs"
        autoComplete="off"
        value={form[name]}
        onChange={({ target }) => change({ [name]: target.value })}
        {...more}
      />
      <Field.ErrorText>{complaints[name]}</Field.ErrorText>
    </Field.Root>
  );
  const problem = (source.error ?? error)?.message;
  const cores = Math.min(countCores(), estimate?.runs ?? 1);
  const standing = estimate
    ? `${counted(estimate.runs, 'run')}: ${describeCost(STARTING_SECONDS + estimate.seconds / cores)} on ${counted(cores, 'core')}, by a rough estimate.`
    : source.data && !finish
      ? 'Fill in each key and its values.'
      : 'Checking…';
  return (
    <Panel asChild rounded="md">
      <Stack
        as="form"
        aria-label="Settings"
        gap="0"
        minH="0"
        onSubmit={(event) => {
          event.preventDefault();
          if (finish && !starting.isPending) starting.mutate('here');
        }}
      >
        <Stack gap="2.5" p="3" overflowY={{ lg: 'auto' }} flex="1" position="relative">
          <Field.Root gap="0.5">
            {label('Start from')}
            <Select
              size="xs"
              value={form.source}
              options={isListed || !source.data ? choices : [[form.source, source.data.name], ...choices]}
              // The example's keys are of no use to another source.
              onChange={(next) =>
                change({ source: next, ...(isEqual(form.rows, NEW_FORM.rows) && { rows: [NEW_ROW] }) })
              }
            />
          </Field.Root>
          <datalist id={offers.id}>
            {offers.keys.map(({ key }) => (
              <option key={key} value={key} />
            ))}
          </datalist>
          {form.rows.map((row, index) => (
            <KeyRow
              key={index}
              {...{ row, index, offers, complaints }}
              onChange={(next) => change({ rows: form.rows.with(index, next) })}
              onRemove={() => change({ rows: form.rows.toSpliced(index, 1) })}
            />
          ))}
          <Button
            size="xs"
            variant="outline"
            disabled={form.rows.length >= 2 * SCAN_LIMITS.keys}
            onClick={() => change({ rows: [...form.rows, NEW_ROW] })}
          >
            <Plus /> Add a key
          </Button>
          {form.rows.some(isSampledRow) && (
            <Flex gap="1.5">
              {textField('samples', 'Samples')}
              <Field.Root gap="0.5" minW="8rem">
                {label('Method')}
                <Select
                  size="xs"
                  value={form.method}
                  options={METHODS}
                  onChange={(method) => change({ method })}
                />
              </Field.Root>
              {textField('seed', 'Seed')}
            </Flex>
          )}
          {textField('traces', 'Results to keep over time', { spellCheck: false })}
          {textField('name', 'Name', {
            maxLength: LIMITS.nameLength,
            placeholder: 'By default, the twin and the keys',
          })}
        </Stack>
        <Stack gap="2" p="3" borderTopWidth="1px">
          <Text
            role={problem ? 'alert' : 'status'}
            fontSize="xs"
            color={problem ? 'fg.error' : 'fg.muted'}
            whiteSpace="pre-line"
            overflowWrap="anywhere"
            lineClamp={8}
          >
            {problem ?? standing}
          </Text>
          <Flex gap="2">
            <Button type="submit" size="xs" flex="1" disabled={!finish || starting.isPending}>
              <Play /> Run here
            </Button>
            <Button
              size="xs"
              flex="1"
              variant="outline"
              title={canWrite(role) ? undefined : NEEDS_WRITE_ACCESS}
              disabled={!finish || !canWrite(role)}
              loading={starting.isPending && starting.variables === 'server'}
              onClick={() => starting.mutate('server')}
            >
              <Server /> Run on the server
            </Button>
          </Flex>
        </Stack>
      </Stack>
    </Panel>
  );
}
