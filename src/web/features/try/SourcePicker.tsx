import { Button, chakra, Field, Flex, Span, Stack } from '@chakra-ui/react';
import { useAtomValue, useSetAtom } from 'jotai';
import { FolderOpen, RotateCcw, Save } from 'lucide-react';
import { use, useState, type ReactElement } from 'react';
import { TWINS } from '../../../twins';
import { Hint } from '../../ui/Hint';
import { RefusalScope } from '../../ui/refusals';
import { saveFile } from '../../ui/saveFile';
import { Select } from '../../ui/Select';
import { awaitCheckAtom, ChooseFiles, draftAtom, editAtom } from '../input-editor';
import { sourceAtom } from './draft';
import { loadFilesAtom } from './files';
import type { LoadedTwin } from './queries';
import type { OpenTwin } from './useOpenTwin';

interface ChoiceProps {
  label: string;
  value: string | undefined;
  choices: readonly { key: string; name: string }[];
  placeholder?: string;
  onChange(value: string): void;
}

function Choice({ label, choices, ...select }: ChoiceProps): ReactElement {
  return (
    <Field.Root flexDirection="row" alignItems="center">
      <Field.Label w="12" flexShrink="0" fontSize="xs">
        {label}
      </Field.Label>
      <Select size="xs" options={choices.map(({ key, name }) => [key, name] as const)} {...select} />
    </Field.Root>
  );
}

/** Three lines, until it is pressed. */
function Summary({ text }: { text: string }): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <chakra.button
      aria-expanded={isOpen}
      title={isOpen ? undefined : text}
      textAlign="start"
      cursor="pointer"
      focusVisibleRing="outside"
      onClick={() => setIsOpen(!isOpen)}
    >
      <Span fontSize="xs" color="fg.muted" {...(isOpen ? { display: 'block' } : { lineClamp: 3 })}>
        {text}
      </Span>
    </chakra.button>
  );
}

/** Where the input comes from: a twin's preset, or files. */
export function SourcePicker({
  twin: { machine, presets },
  open,
}: {
  twin: LoadedTwin;
  open: OpenTwin;
}): ReactElement {
  const draft = useAtomValue(draftAtom);
  const edit = useSetAtom(editAtom);
  const source = useAtomValue(sourceAtom);
  const load = useSetAtom(loadFilesAtom);
  const awaitCheck = useSetAtom(awaitCheckAtom);
  const refusals = use(RefusalScope);
  async function save(): Promise<void> {
    const check = await awaitCheck();
    if (check) saveFile(new Blob([check.json], { type: 'application/json' }), `${machine.key}-input.json`);
  }
  return (
    <Stack gap="1.5" p="3" borderBottomWidth="1px">
      <Choice
        label="Twin"
        value={open.isPending ? open.variables.twin : machine.key}
        onChange={(twin) => open.mutate({ twin, then: 'run' })}
        choices={TWINS}
      />
      <Choice
        label="Preset"
        value={source?.preset?.key}
        onChange={(preset) => open.mutate({ twin: machine.key, preset, then: 'run' })}
        choices={presets}
        placeholder={source?.name ?? 'None for this twin'}
      />
      {source?.preset && <Summary key={source.preset.description} text={source.preset.description} />}
      <Flex gap="1.5" pt="0.5" colorPalette="gray">
        <ChooseFiles flex="1" onFiles={load}>
          <FolderOpen /> Open files
        </ChooseFiles>
        <Hint text="Save the input, with your changes, as one JSON file">
          <Button size="2xs" variant="outline" disabled={!draft || refusals?.isBlocking} onClick={save}>
            <Save /> Save
          </Button>
        </Hint>
        <Hint text="Undo all changes to the input">
          <Button
            size="2xs"
            variant="outline"
            disabled={!source || (draft === source.original && !refusals?.isBlocking)}
            onClick={() => {
              refusals?.clear();
              if (source) edit(() => source.original);
            }}
          >
            <RotateCcw /> Reset
          </Button>
        </Hint>
      </Flex>
    </Stack>
  );
}
