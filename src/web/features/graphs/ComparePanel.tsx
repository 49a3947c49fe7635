import { Button, CloseButton, Field, Flex, Heading, Text } from '@chakra-ui/react';
import { useAtom, useSetAtom } from 'jotai';
import { ArrowLeftRight, GitCompareArrows } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import type { StoredFile } from '../../../contracts/files';
import { canWrite } from '../../../model/platform/roles';
import { formatDateTime } from '../../ui/format';
import { Panel } from '../../ui/Page';
import { Select } from '../../ui/Select';
import { Empty, Pending } from '../../ui/states';
import { useWorkspace } from '../workspaces';
import { chosenFilesAtom, isComparingAtom } from './atoms';
import { Tool } from './CardTools';
import { useFileChoices, type SelectedFile } from './files';
import { Swatch } from './Swatch';
import { withFile, type ChosenFile } from './view';

const SIDES = [
  { label: 'Simulated', source: 'simulated', heading: 'From simulations' },
  { label: 'Experimental', source: 'uploaded', heading: 'Uploaded' },
] as const;

/** Fills what is missing with the newest simulated and the newest uploaded file. `files` are the newest first. */
function suggest(chosen: readonly ChosenFile[], files: readonly StoredFile[]): readonly ChosenFile[] {
  const kept = files.find(({ id }) => id === chosen[0]?.id);
  if (chosen.length > (kept ? 1 : 0)) return chosen;
  const pair = SIDES.flatMap(({ source }) =>
    kept?.file_source === source ? kept : (files.find((file) => file.file_source === source) ?? []),
  );
  const coloured = pair.map(({ id }) => id).reduce(withFile, chosen);
  return pair.map(({ id }) => coloured.find((file) => file.id === id)!);
}

function Missing({ files }: { files: readonly StoredFile[] }): ReactElement {
  const { id, role } = useWorkspace();
  const [lacksSimulated, lacksUploaded] = SIDES.map(
    ({ source }) => !files.some((file) => file.file_source === source),
  );
  const link = (page: string, label: string): ReactElement => (
    <Button asChild size="sm" variant="outline">
      <RouterLink to={`/app/${id}/${page}`}>{label}</RouterLink>
    </Button>
  );
  const actions = canWrite(role) && (
    <>
      {lacksSimulated && link('simulations/new', 'New Simulation')}
      {lacksUploaded && link('files', 'Upload a file')}
    </>
  );
  return (
    <Empty icon={GitCompareArrows} title="Choose two files to compare" actions={actions}>
      {lacksSimulated && 'This workspace has no simulation’s output yet. '}
      {lacksUploaded && 'It has no uploaded measurements yet. '}
      {files.length > 1 && 'Any two of its files can be compared.'}
    </Empty>
  );
}

/** "Simulated vs. Experimental": chooses the two files whose difference each card shows. */
export function ComparePanel({ selected }: { selected: readonly SelectedFile[] }): ReactElement {
  const [chosen, setChosen] = useAtom(chosenFilesAtom);
  const setIsComparing = useSetAtom(isComparingAtom);
  const query = useFileChoices();
  const listed = query.data?.results;
  const files = [...(listed ?? []), ...selected.filter(({ id }) => !listed?.some((file) => file.id === id))];

  const hasSuggested = useRef(false);
  useEffect(() => {
    if (!listed || query.isFetching || hasSuggested.current) return;
    hasSuggested.current = true;
    setChosen(suggest(chosen, listed));
  }, [listed, query.isFetching, chosen, setChosen]);

  // A lone file stands on the side that it was chosen for, or else on that of its kind.
  const [loneSide, setLoneSide] = useState<number | null>(null);
  const isLoneOnRight =
    chosen.length === 1 && (loneSide ?? Number(selected[0]?.file_source === 'uploaded')) === 1;
  const pair: (ChosenFile | undefined)[] = isLoneOnRight ? [undefined, chosen[0]] : [chosen[0], chosen[1]];
  const setPair = (sides: typeof pair): void =>
    setChosen([
      ...sides.filter((file) => file !== undefined),
      ...chosen.slice(2).filter((file) => !sides.includes(file)),
    ]);

  function choose(side: number, id: string): void {
    if (pair[1 - side]?.id === id) {
      setLoneSide(side);
      return setPair(pair.toReversed());
    }
    const others = chosen.filter((file) => file !== pair[side]);
    setLoneSide(side);
    setPair(
      pair.with(
        side,
        withFile(others, id).find((file) => file.id === id),
      ),
    );
  }

  const groups = SIDES.map(({ source, heading }) => ({
    heading,
    options: files
      .filter(({ file_source }) => file_source === source)
      .map(({ id, original_file, uploaded_on }) => {
        const name = selected.find((file) => file.id === id)?.label ?? original_file;
        return [id, `${name} · ${formatDateTime(uploaded_on)}`] as const;
      }),
  }));
  const select = (side: number): ReactElement => (
    <Field.Root flex="1" minW="56" gap="1">
      <Field.Label fontSize="xs">
        {pair[side] && <Swatch colour={pair[side].colour} />} {SIDES[side].label}
      </Field.Label>
      <Select
        placeholder="Choose a file"
        value={pair[side]?.id}
        options={side === 0 ? groups : groups.toReversed()}
        onChange={(id) => choose(side, id)}
      />
    </Field.Root>
  );

  return (
    <Panel as="section" aria-label="Simulated vs. Experimental" px="4" pt="2" pb="3">
      <Flex align="start" gap="3">
        <Flex flex="1" align="baseline" columnGap="3" wrap="wrap" py="1.5">
          <Heading as="h2" size="sm">
            Simulated vs. Experimental
          </Heading>
          <Text fontSize="xs" color="fg.muted">
            Each card adds the first minus the second, interpolated to common times and positions.
          </Text>
        </Flex>
        <CloseButton
          aria-label="Stop comparing"
          size="xs"
          colorPalette="gray"
          me="-2"
          onClick={() => setIsComparing(false)}
        />
      </Flex>
      {!listed && <Pending query={query} subject="the files" />}
      {listed && files.length > 0 && (
        <Flex align="end" gap="2" wrap="wrap">
          {select(0)}
          <Tool
            label="Swap the files"
            size="sm"
            hideBelow="md"
            disabled={chosen.length < 2}
            onClick={() => setPair(pair.toReversed())}
          >
            <ArrowLeftRight />
          </Tool>
          {select(1)}
        </Flex>
      )}
      {listed && !query.isFetching && chosen.length < 2 && <Missing files={files} />}
    </Panel>
  );
}
