import { Button, chakra, Field, Flex, NativeSelect, Span, Stack } from '@chakra-ui/react';
import { useAtomValue, useSetAtom } from 'jotai';
import { FolderOpen, RotateCcw, Save } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { TWINS } from '../../../twins';
import { Hint } from '../../ui/Hint';
import { saveFile } from '../../ui/saveFile';
import { awaitCheckAtom, ChooseFiles, draftAtom, editAtom } from '../input-editor';
import { sourceAtom } from './draft';
import { loadFilesAtom } from './files';
import type { LoadedTwin } from './queries';
import type { OpenTwin } from './useOpenTwin';

interface ChoiceProps {
  label: string;
  value: string;
  onChange(value: string): void;
  children: ReactNode;
}

function Choice({ label, value, onChange, children }: ChoiceProps): ReactElement {
  return (
    <Field.Root flexDirection="row" alignItems="center">
      <Field.Label w="12" flexShrink="0" fontSize="xs">
        {label}
      </Field.Label>
      <NativeSelect.Root size="xs">
        <NativeSelect.Field
          textOverflow="ellipsis"
          value={value}
          onChange={({ target }) => onChange(target.value)}
        >
          {children}
        </NativeSelect.Field>
        <NativeSelect.Indicator />
      </NativeSelect.Root>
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
  async function save(): Promise<void> {
    const check = await awaitCheck();
    if (check) saveFile(check.json, `${machine.key}-input.json`);
  }
  return (
    <Stack gap="1.5" p="3" borderBottomWidth="1px">
      <Choice
        label="Twin"
        value={open.isPending ? open.variables.twin : machine.key}
        onChange={(twin) => open.mutate({ twin, then: 'run' })}
      >
        {TWINS.map(({ key, name }) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </Choice>
      <Choice
        label="Preset"
        value={source?.preset?.key ?? ''}
        onChange={(preset) => open.mutate({ twin: machine.key, preset, then: 'run' })}
      >
        {!source?.preset && <option value="">{source?.name ?? 'None for this twin'}</option>}
        {presets.map(({ key, name }) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </Choice>
      {source?.preset && <Summary key={source.preset.description} text={source.preset.description} />}
      <Flex gap="1.5" pt="0.5" colorPalette="gray">
        <ChooseFiles flex="1" onFiles={load}>
          <FolderOpen /> Open files
        </ChooseFiles>
        <Hint text="Save the input, with your changes, as one JSON file">
          <Button size="2xs" variant="outline" disabled={!draft} onClick={save}>
            <Save /> Save
          </Button>
        </Hint>
        <Hint text="Undo all changes to the input">
          <Button
            size="2xs"
            variant="outline"
            disabled={!source || draft === source.original}
            onClick={() => source && edit(() => source.original)}
          >
            <RotateCcw /> Reset
          </Button>
        </Hint>
      </Flex>
    </Stack>
  );
}
