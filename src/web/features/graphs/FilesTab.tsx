import {
  Badge,
  Box,
  Button,
  Checkbox,
  CloseButton,
  Flex,
  Heading,
  Input,
  Stack,
  Text,
} from '@chakra-ui/react';
import { useAtom } from 'jotai';
import { FolderOpen } from 'lucide-react';
import { useDeferredValue, useState, type ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import type { StoredFile } from '../../../contracts/files';
import { formatBytes } from '../../../model/text/bytes';
import { counted, formatDateTime } from '../../ui/format';
import { InlineAlert } from '../../ui/InlineAlert';
import { Empty, Pending } from '../../ui/states';
import { useWorkspace } from '../workspaces';
import { chosenFilesAtom } from './atoms';
import { useFileChoices, type SelectedFile } from './files';
import { Swatch } from './Swatch';
import { MOST_FILES, withFile } from './view';

/** More files than this bring a warning. */
const COMFORTABLE_FILES = 5;
const ROWS_AT_A_TIME = 30;

function Selected({ files }: { files: readonly SelectedFile[] }): ReactElement {
  const [chosen, setChosen] = useAtom(chosenFilesAtom);
  return (
    <Stack gap="1">
      <Flex align="center" justify="space-between">
        <Heading as="h3" size="xs" color="fg.muted" fontWeight="medium">
          {counted(files.length, 'file')} selected
        </Heading>
        <Button size="2xs" variant="ghost" disabled={chosen.length === 0} onClick={() => setChosen([])}>
          Clear
        </Button>
      </Flex>
      {files.length > COMFORTABLE_FILES && (
        <InlineAlert status="warning" title="Many files are selected">
          The page may slow down or freeze. It shows at most {MOST_FILES} files at once.
        </InlineAlert>
      )}
      {files.map(({ id, label, colour }) => (
        <Flex key={id} align="center" gap="2" ps="2" rounded="sm" bg="bg.muted">
          <Swatch colour={colour} />
          <Text flex="1" truncate title={label}>
            {label}
          </Text>
          <CloseButton
            aria-label={`Deselect ${label}`}
            size="xs"
            colorPalette="gray"
            onClick={() => setChosen(chosen.filter((file) => file.id !== id))}
          />
        </Flex>
      ))}
    </Stack>
  );
}

function FileRow({ file }: { file: StoredFile }): ReactElement {
  const [chosen, setChosen] = useAtom(chosenFilesAtom);
  const isChosen = chosen.some(({ id }) => id === file.id);
  const facts = [
    formatDateTime(file.uploaded_on),
    formatBytes(file.original_size),
    counted(file.graphs.length, 'graph'),
  ];
  return (
    <Checkbox.Root
      size="sm"
      px="2"
      py="1.5"
      rounded="sm"
      cursor="pointer"
      _hover={{ bg: 'bg.subtle' }}
      checked={isChosen}
      disabled={!isChosen && chosen.length >= MOST_FILES}
      onCheckedChange={({ checked }) =>
        setChosen(checked ? withFile(chosen, file.id) : chosen.filter(({ id }) => id !== file.id))
      }
    >
      <Checkbox.HiddenInput />
      <Checkbox.Control />
      <Checkbox.Label flex="1" minW="0" fontWeight="normal">
        <Flex as="span" align="center" justify="space-between" gap="2">
          <Text as="span" truncate title={file.original_file}>
            {file.original_file}
          </Text>
          {file.file_source === 'simulated' && <Badge colorPalette="gray">Simulated</Badge>}
        </Flex>
        <Text as="span" display="block" fontSize="xs" color="fg.muted">
          {facts.join(' · ')}
        </Text>
      </Checkbox.Label>
    </Checkbox.Root>
  );
}

export function NoFiles(): ReactElement {
  const { id } = useWorkspace();
  const actions = [
    ['files', 'Go to Files'],
    ['simulations', 'Go to Simulations'],
  ].map(([page, label]) => (
    <Button key={page} asChild size="sm" variant="outline">
      <RouterLink to={`/app/${id}/${page}`}>{label}</RouterLink>
    </Button>
  ));
  return (
    <Empty icon={FolderOpen} title="This workspace has no files" actions={actions}>
      Upload an HDF5 file or run a simulation, and its graphs appear here.
    </Empty>
  );
}

export function FilesTab({ files }: { files: readonly SelectedFile[] }): ReactElement {
  const [search, setSearch] = useState('');
  const [rows, setRows] = useState(ROWS_AT_A_TIME);
  const query = useFileChoices(useDeferredValue(search.trim()));
  if (query.data?.count === 0 && !search && !query.isPlaceholderData) return <NoFiles />;

  const { count = 0, results = [] } = query.data ?? {};
  return (
    <Stack gap="3">
      <Input
        type="search"
        size="sm"
        aria-label="Search files"
        placeholder="Search files"
        maxLength={255}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      {query.data ? (
        <Stack
          role="group"
          aria-label="Files"
          gap="0"
          maxH="max(50dvh, 100dvh - 19rem)"
          borderWidth="1px"
          rounded="sm"
          overflowY="auto"
        >
          {results.slice(0, rows).map((file) => (
            <FileRow key={file.id} file={file} />
          ))}
          {results.length > rows ? (
            <Button size="xs" variant="ghost" onClick={() => setRows(rows + ROWS_AT_A_TIME)}>
              Show more of {count.toLocaleString()}
            </Button>
          ) : (
            (count === 0 || count > results.length) && (
              <Box p="2" color="fg.muted">
                {count === 0 ? 'No file has such a name.' : 'Search to find older files.'}
              </Box>
            )
          )}
        </Stack>
      ) : (
        <Pending query={query} subject="the files" />
      )}
      {/* Below the list, so that ticking a file does not move the next one from under the pointer. */}
      <Selected files={files} />
    </Stack>
  );
}
