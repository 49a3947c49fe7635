import { Box, Button, Flex, Heading, Input, Table, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { downloadFile, readFile, readFileIndex } from '../../../model/api/files';
import { formatBytes } from '../../../model/bytes';
import type { FileIndex, IndexEntry } from '../../../model/fileIndex';
import { addressOf, call } from '../../api/client';
import { queryKeys } from '../../api/queryKeys';
import { formatDateTime } from '../../ui/format';
import { Panel } from '../../ui/Page';
import { Pager } from '../../ui/Pager';
import { Pending } from '../../ui/states';
import { useWorkspace } from '../workspaces';

const PAGE_SIZE = 25;
/** MP2 before MP10. */
const NATURAL_ORDER = new Intl.Collator(undefined, { numeric: true });

function describe({ kind, shape, type, target }: IndexEntry): string {
  if (kind === 'dataset') return `${type}, ${shape ? shape.join(' × ') || 'scalar' : 'no data'}`;
  if (kind === 'alias') return `Same as ${target}`;
  if (kind === 'link_cycle') return `Loops back to ${target}`;
  if (kind === 'broken_link') return `Links to ${target}, which is missing`;
  return kind === 'external_link' ? `In another file: upload ${target} as well` : 'Damaged';
}

function Entries({ index }: { index: FileIndex }): ReactElement {
  const [{ search, page }, setView] = useState({ search: '', page: 1 });
  const sorted = useMemo(
    () =>
      index.entries
        .filter(({ kind }) => kind !== 'group')
        .toSorted((a, b) => NATURAL_ORDER.compare(a.path, b.path)),
    [index],
  );
  const matches = sorted.filter(({ path }) => path.toLowerCase().includes(search.trim().toLowerCase()));
  const remarks = [
    matches.length === 0 ? 'Nothing found.' : `${matches.length.toLocaleString()} listed.`,
    !index.complete && 'The file holds more than can be listed.',
    index.unclean_close && 'Its writer did not close it; "h5clear -s" repairs it for other tools.',
  ];
  return (
    <>
      <Box px="4" pb="3">
        <Input
          type="search"
          size="sm"
          aria-label="Search datasets"
          placeholder="Search datasets"
          value={search}
          onChange={(event) => setView({ search: event.target.value, page: 1 })}
        />
      </Box>
      <Table.Root
        size="sm"
        fontVariantNumeric="normal"
        css={{
          '& :is(th, td)': { px: '4' },
          '& tr': { bg: 'transparent' },
          '& th': { color: 'fg.muted', fontSize: 'xs' },
        }}
      >
        <Table.Header>
          <Table.Row>
            <Table.ColumnHeader w="60%">Dataset</Table.ColumnHeader>
            <Table.ColumnHeader>Content</Table.ColumnHeader>
          </Table.Row>
        </Table.Header>
        <Table.Body overflowWrap="anywhere">
          {matches.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((entry) => (
            <Table.Row key={entry.path}>
              <Table.Cell fontFamily="mono" fontSize="xs">
                {entry.path}
              </Table.Cell>
              <Table.Cell color="fg.muted">{describe(entry)}</Table.Cell>
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
      <Flex px="4" py="2" gap="2" minH="12" align="center" justify="space-between" wrap="wrap">
        <Text fontSize="xs" color="fg.muted">
          {remarks.filter(Boolean).join(' ')}
        </Text>
        {matches.length > PAGE_SIZE && (
          <Pager
            count={matches.length}
            pageSize={PAGE_SIZE}
            page={page}
            onChange={(next) => setView({ search, page: next })}
          />
        )}
      </Flex>
    </>
  );
}

/** What a file of the open workspace holds, from the index made when it was uploaded. */
export function FileContents({ fileId }: { fileId: string }): ReactElement {
  const params = { workspaceId: useWorkspace().id, fileId };
  const query = useQuery({
    queryKey: [...queryKeys.files(params.workspaceId), 'contents', fileId],
    queryFn: () => Promise.all([call(readFile, { params }), call(readFileIndex, { params })]),
  });
  if (!query.data || query.error) {
    return (
      <Panel>
        <Pending query={query} subject="this file" />
      </Panel>
    );
  }
  const [file, index] = query.data;
  return (
    <Panel>
      <Flex p="4" gap="4" align="start">
        <Box flex="1" minW="0" overflowWrap="anywhere">
          <Heading as="h2" size="md">
            {file.original_file}
          </Heading>
          <Text color="fg.muted">
            {formatBytes(file.original_size)} · uploaded {formatDateTime(file.uploaded_on)}
          </Text>
          {file.description && <Text whiteSpace="pre-line">{file.description}</Text>}
        </Box>
        <Button asChild size="sm" variant="outline">
          <a href={addressOf(downloadFile, { params })} target="_blank" rel="noreferrer">
            <Download /> Download
          </a>
        </Button>
      </Flex>
      <Entries index={index} />
    </Panel>
  );
}
