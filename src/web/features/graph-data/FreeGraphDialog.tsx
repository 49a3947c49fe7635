import { Box, Button, Center, Flex, Grid, Input, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { ChartSpline, CircleOff } from 'lucide-react';
import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { listSources } from '../../../contracts/graphs';
import { FREE_TITLE_LENGTH, type FreeGraph } from '../../../graphs/freeGraph';
import { sourceName } from '../../../model/files/source';
import { call } from '../../api/client';
import { Modal } from '../../ui/Modal';
import { RefusalScope, useRefusals } from '../../ui/refusals';
import { Select } from '../../ui/Select';
import { Empty, Pending } from '../../ui/states';
import { useWorkspace } from '../workspaces';
import { AxisRows, unitsFor } from './AxisRows';
import { DatasetTree } from './DatasetTree';
import { newFreeId, usualGraph, usualName } from './freeDraft';
import type { LabelledFile } from './queries';
import { detailsQuery } from './readers';
import { UnitChoice } from './UnitChoice';
import { lacksSource } from './useGraphDescriptions';

export interface FreeGraphDialogProps {
  /** At least one. The tree shows one of them at a time. */
  files: readonly LabelledFile[];
  /** The card to edit, whose id is kept. */
  initial?: FreeGraph;
  /** Draws the graph as it is chosen so far, to fill a box about 22rem high. */
  preview(graph: FreeGraph, file: LabelledFile): ReactNode;
  /** "Keep as card". Read a stored one back with `FreeGraph.safeParse`. */
  onKeep(graph: FreeGraph): void;
  onClose(): void;
}

/** The dataset tree with search, and the choice of axes for a free graph. Open for as long as it is rendered. */
export function FreeGraphDialog({
  files,
  initial,
  preview,
  onKeep,
  onClose,
}: FreeGraphDialogProps): ReactElement {
  const workspaceId = useWorkspace().id;
  const [fileId, setFileId] = useState(files[0].id);
  const file = files.find(({ id }) => id === fileId) ?? files[0];
  const [draftId] = useState(newFreeId);
  const [path, setPath] = useState(initial?.value.source);
  /** Undefined until the usual graph of the source is changed. */
  const [edited, setEdited] = useState(initial && { ...initial, id: draftId });
  /** Undefined while it is the dataset's own, which it then follows. */
  const [name, setName] = useState(initial?.name === usualName(path ?? '') ? undefined : initial?.name);
  const refusals = useRefusals();

  // A stored file never changes.
  const listing = useQuery({
    queryKey: ['sources', file.id],
    queryFn: ({ signal }) => call(listSources, { params: { workspaceId, fileId: file.id }, signal }),
    staleTime: Infinity,
  });
  const sources = listing.data?.sources;
  const problem = sources?.find((source) => source.path === path)?.problem;
  const described = useQuery({
    ...detailsQuery(workspaceId, file, path ?? ''),
    enabled: path !== undefined && !problem,
  });
  const details = problem ? undefined : described.data;
  const graph = useMemo(() => {
    if (!details || !path) return undefined;
    return edited?.axes.length === details.shape.length ? edited : usualGraph(draftId, path, details);
  }, [details, path, edited, draftId]);
  const lacksX =
    graph?.axes.some(({ role }) => role !== 'fixed') && !graph.axes.some(({ role }) => role === 'x');

  function picture(): ReactNode {
    if (path === undefined) {
      return (
        <Empty icon={ChartSpline} title="Choose a dataset">
          Any dataset can be drawn against any other, as lines or as a map.
        </Empty>
      );
    }
    if (problem)
      return (
        <Empty icon={CircleOff} title={`${sourceName(path)} cannot be plotted`}>
          {problem}
        </Empty>
      );
    if (lacksSource(described.error)) {
      return (
        <Empty icon={CircleOff} title={`${file.label} has no ${sourceName(path)}`}>
          Choose another dataset{files.length > 1 && ' or file'}.
        </Empty>
      );
    }
    if (!graph) return <Pending query={described} subject={sourceName(path)} />;
    if (lacksX) return <Empty icon={ChartSpline} title="Choose an X axis" />;
    return <Box boxSize="full">{preview(graph, file)}</Box>;
  }

  const isWhole = graph !== undefined && !lacksX && !refusals.isBlocking;
  const keep = (): void => {
    if (isWhole) onKeep({ ...graph, id: initial?.id ?? newFreeId(), name: name?.trim() || graph.name });
  };
  return (
    <Modal
      title="Free graph"
      size="xl"
      onClose={onClose}
      onSubmit={(event) => {
        event.preventDefault();
        keep();
      }}
      actions={
        <Button type="submit" size="sm" disabled={!isWhole}>
          Keep as card
        </Button>
      }
    >
      <Grid templateColumns={{ base: 'minmax(0, 1fr)', lg: '19rem minmax(0, 1fr)' }} gap="4">
        <Flex direction="column" gap="2" h={{ base: '16rem', lg: '33rem' }}>
          {files.length > 1 && (
            <Select
              label="File"
              value={file.id}
              options={files.map(({ id, label }) => [id, label])}
              onChange={setFileId}
            />
          )}
          {sources ? (
            <DatasetTree
              sources={sources}
              selected={path}
              onSelect={(source) => {
                if (source.path !== path) setEdited(undefined);
                setPath(source.path);
              }}
            />
          ) : (
            <Pending query={listing} subject="the datasets" />
          )}
          {listing.data?.complete === false && (
            <Text fontSize="xs" color="fg.muted">
              The file holds more datasets than could be listed.
            </Text>
          )}
        </Flex>
        <Stack gap="2">
          <Center h="22rem" p="1" overflow="hidden" overflowWrap="anywhere" borderWidth="1px" rounded="md">
            {picture()}
          </Center>
          {graph && details && (
            <>
              <Grid
                templateColumns={{ base: 'minmax(0, 1fr) 9.5rem', md: '6.5rem minmax(0, 1fr) 8.5rem' }}
                gap="2"
                alignItems="center"
              >
                <Text hideBelow="md" fontWeight="medium">
                  Name
                </Text>
                <Input
                  size="sm"
                  aria-label="Name"
                  maxLength={FREE_TITLE_LENGTH}
                  value={name ?? graph.name}
                  onChange={({ target }) => setName(target.value)}
                />
                <UnitChoice
                  label="Unit of the values"
                  value={graph.value.unit}
                  {...unitsFor(details.unit)}
                  onChange={(unit) => setEdited({ ...graph, value: { ...graph.value, unit } })}
                />
              </Grid>
              <RefusalScope value={refusals}>
                <AxisRows
                  key={path}
                  graph={graph}
                  details={details}
                  sources={sources ?? []}
                  onChange={setEdited}
                />
              </RefusalScope>
            </>
          )}
        </Stack>
      </Grid>
    </Modal>
  );
}
