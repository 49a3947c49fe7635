import { Button, Field, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { listFiles, type StoredFile } from '../../../contracts/files';
import { plasmaTimes, sampleSignals, type Sampling, type Traces } from '../../../design/shot/sampleSignals';
import { partnersOf } from '../../../graphs/compareFrames';
import type { LinesFrame } from '../../../graphs/data';
import type { GraphTemplate } from '../../../graphs/template';
import type { Machine } from '../../../model/machine';
import { LIMITS } from '../../../model/platform/limits';
import { rounded } from '../../../model/text/digits';
import { call } from '../../api/client';
import { queryKeys } from '../../api/queryKeys';
import { InlineAlert } from '../../ui/InlineAlert';
import { Modal } from '../../ui/Modal';
import { NumberField } from '../../ui/NumberField';
import { RefusalScope, useRefusals } from '../../ui/refusals';
import { Select } from '../../ui/Select';
import { Pending } from '../../ui/states';
import { describeFile, readFrame, useGraphTemplates } from '../graph-data';
import { fetchMachine } from '../simulation-requests';
import { useWorkspace } from '../workspaces';

/** Each graph's key, and the unit to read it in. */
const GRAPHS = {
  ip: ['IP', 'A'],
  coils: ['COIL_CURRENTS', 'A'],
  walls: ['PASSIVE_CURRENTS', 'A'],
  loops: ['FLUX_LOOPS', 'Wb'],
  probes: ['PROBES', 'T'],
} as const;
const CONVENTIONS = [
  ['output', "Coils as the twin's signals; loops face upward"],
  ['imas', 'IMAS 3: amperes per turn; loops face downward'],
] as const;

interface Found {
  machine: Machine;
  traces: Traces;
  usual: Omit<Sampling, 'b_tor' | 'b_tor_radius'>;
}

async function readTraces(
  workspaceId: string,
  file: StoredFile,
  twinId: string,
  templates: GraphTemplate[],
): Promise<Found> {
  let isImas = false;
  const entries = Object.entries(GRAPHS).map(async ([kind, [key, y]]) => {
    const { recipe } =
      (await describeFile(
        workspaceId,
        file,
        templates.find((each) => each.key === key)!,
      )) ?? {};
    if (!recipe) return [kind, []];
    isImas ||= JSON.stringify(recipe).includes('/magnetics');
    const { lines } = (await readFrame(workspaceId, file, recipe, 0, { x: 's', y })) as LinesFrame;
    return [kind, lines.filter(({ requestedFor, sorted }) => requestedFor === undefined && sorted)];
  });
  const traces: Traces = Object.fromEntries(await Promise.all(entries));
  if (traces.ip.length === 0 || traces.loops.length + traces.probes.length === 0)
    throw new Error(
      'In Graphs, map its plasma current, and its flux loops or magnetic probes, each with rising times.',
    );
  const [from, to] = plasmaTimes(traces.ip[0]).map((time) => rounded(time, 9));
  return {
    machine: await fetchMachine(workspaceId, twinId),
    traces,
    usual: { from, to, count: Math.min(20, traces.ip[0].x.length), share: 0.02, isImas },
  };
}

interface StoredSignalsProps {
  twinId: string;
  onSignals(file: File): void;
  onClose(): void;
}

/** Takes the signals that a stored file has mapped for Graphs. */
export function StoredSignalsDialog({ twinId, onSignals, onClose }: StoredSignalsProps): ReactElement {
  const workspaceId = useWorkspace().id;
  const templates = useGraphTemplates().data;
  const files = useQuery({
    queryKey: [...queryKeys.files(workspaceId), 'newest'],
    queryFn: ({ signal }) =>
      call(listFiles, { params: { workspaceId }, query: { page_size: LIMITS.pageSize }, signal }),
  });
  const [file, setFile] = useState<StoredFile>();
  const [changes, setChanges] = useState<Partial<Sampling>>({});
  const change = (more: Partial<Sampling>): void => setChanges((before) => ({ ...before, ...more }));
  const found = useQuery({
    queryKey: ['stored signals', file?.id, twinId],
    queryFn: () => readTraces(workspaceId, file!, twinId, templates!),
    enabled: Boolean(file && templates),
    ...{ gcTime: 0, staleTime: Infinity, retry: false, structuralSharing: false },
  });
  const { machine, traces, usual } = found.data ?? {};
  const sampling = usual && {
    ...usual,
    b_tor: machine!.nominal.b_tor,
    b_tor_radius: machine!.nominal.r0,
    ...changes,
  };
  const take = useMutation({
    async mutationFn() {
      onSignals(
        new File(
          [JSON.stringify(sampleSignals(machine!, traces!, sampling!, partnersOf))],
          `${file!.original_name.replace(/\.\w+$/, '')}.json`,
        ),
      );
      onClose();
    },
    meta: { showsOwnError: true },
  });
  const refusals = useRefusals();
  const problem = found.error ?? take.error;
  const actions = (
    <Button size="sm" disabled={!sampling || refusals.isBlocking} onClick={() => take.mutate()}>
      Reconstruct
    </Button>
  );
  const matched = (parts: { name: string }[], kind: keyof Traces): string =>
    `${
      partnersOf(
        parts.map(({ name }) => name),
        traces![kind].map(({ name }) => name),
      ).filter((index) => index >= 0).length
    } of ${parts.length}`;
  return (
    <Modal title="Signals of a stored file" actions={actions} onClose={onClose}>
      {!files.data ? (
        <Pending query={files} subject="the files" />
      ) : (
        <Field.Root>
          <Field.Label>File</Field.Label>
          <Select
            value={file?.id}
            options={files.data.results.map(({ id, original_name }) => [id, original_name] as const)}
            placeholder={files.data.count > 0 ? 'Choose a file' : 'This workspace has no files'}
            onChange={(id) => {
              setFile(files.data.results.find((each) => each.id === id));
              setChanges({});
              take.reset();
            }}
          />
        </Field.Root>
      )}
      {found.isLoading && <Pending query={found} subject="its signals" />}
      {machine && sampling && (
        <RefusalScope value={refusals}>
          <Text color="fg.muted">
            Of {machine.name}, it has {matched(machine.coils, 'coils')} coils,{' '}
            {matched(machine.flux_loops, 'loops')} loops and {matched(machine.probes, 'probes')} probes.
          </Text>
          <Stack gap="1.5">
            <NumberField label="From" unit="s" value={sampling.from} onChange={(from) => change({ from })} />
            <NumberField
              label="To"
              unit="s"
              value={sampling.to}
              least={sampling.from}
              onChange={(to) => change({ to })}
            />
            <NumberField
              label="Number of times"
              value={sampling.count}
              least={1}
              most={1000}
              onChange={(count) => change({ count: Math.round(count) })}
            />
            <NumberField
              label="Standard error"
              unit="%"
              value={rounded(100 * sampling.share)}
              least={0.01}
              most={50}
              onChange={(percent) => change({ share: percent / 100 })}
            />
            <NumberField
              label="Toroidal field"
              unit="T"
              value={sampling.b_tor}
              onChange={(b_tor) => change({ b_tor })}
            />
            <NumberField
              label="At the radius"
              unit="m"
              value={sampling.b_tor_radius}
              least={0.01}
              onChange={(b_tor_radius) => change({ b_tor_radius })}
            />
          </Stack>
          <Text fontSize="xs" color="fg.muted">
            The field is the twin&apos;s usual one until you give the shot&apos;s. q95 is proportional to it.
          </Text>
          <Field.Root>
            <Field.Label>Conventions</Field.Label>
            <Select
              value={sampling.isImas ? 'imas' : 'output'}
              options={CONVENTIONS}
              onChange={(key) => change({ isImas: key === 'imas' })}
            />
          </Field.Root>
        </RefusalScope>
      )}
      {problem && (
        <InlineAlert status="error" title="Its signals cannot be used">
          {problem.message}
        </InlineAlert>
      )}
    </Modal>
  );
}
