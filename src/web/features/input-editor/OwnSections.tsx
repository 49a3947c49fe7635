// The forms for what NSFsim's keys cannot say.
import { Button, Flex, Stack, Text } from '@chakra-ui/react';
import { useAtom, useAtomValue } from 'jotai';
import type { ReactElement } from 'react';
import {
  FIRST_STATE_FIELDS,
  MODEL_FIELDS,
  SOURCE_FORMS,
  valueAt,
  type SourceForm,
} from '../../../formats/nsfsim/editing/ownFields';
import { isJsonObject } from '../../../formats/nsfsim/normalise';
import { Select } from '../../ui/Select';
import { ownAtom, OwnFieldRow } from './OwnFieldRow';
import { WeightsField } from './WeightsField';

const FORMS: Readonly<Record<string, SourceForm | undefined>> = SOURCE_FORMS;
const COLUMN = { gap: '1', maxW: '26rem' } as const;

export function ModelFields(): ReactElement {
  const usesNetwork = valueAt(useAtomValue(ownAtom), 'plasma.transport.kind') === 'qlknn';
  const [model, ...others] = MODEL_FIELDS.map((field) => <OwnFieldRow key={field.path} field={field} />);
  return (
    <Stack {...COLUMN}>
      {model}
      {usesNetwork && <WeightsField />}
      {others}
    </Stack>
  );
}

export function FirstStateFields(): ReactElement {
  return (
    <Stack {...COLUMN}>
      {FIRST_STATE_FIELDS.map((field) => (
        <OwnFieldRow key={field.path} field={field} />
      ))}
    </Stack>
  );
}

export function SourceFields(): ReactElement {
  const [own, setValue] = useAtom(ownAtom);
  const given = valueAt(own, 'sources');
  const sources = isJsonObject(given) ? given : {};

  function add(kind: string): void {
    let name = kind;
    for (let number = 2; Object.hasOwn(sources, name); number++) name = kind + number;
    setValue(`sources.${name}`, { kind, ...FORMS[kind]!.values });
  }
  return (
    <Stack {...COLUMN}>
      {Object.keys(sources).map((name) => {
        const kind = String(valueAt(sources[name], 'kind'));
        const form = Object.hasOwn(FORMS, kind) ? FORMS[kind] : undefined;
        return (
          <Stack key={name} gap="1" pb="1.5" role="group" aria-label={name}>
            <Flex align="center" gap="2">
              <Text flex="1" fontSize="xs" fontWeight="medium" truncate>
                {form?.name ?? 'Unknown source'}{' '}
                <Text as="span" fontWeight="normal" color="fg.muted">
                  {name}
                </Text>
              </Text>
              <Button
                size="2xs"
                variant="ghost"
                aria-label={`Remove ${name}`}
                onClick={() => setValue(`sources.${name}`, undefined)}
              >
                Remove
              </Button>
            </Flex>
            {form?.fields.map((field) => (
              <OwnFieldRow
                key={field.path}
                owner={name}
                field={{ ...field, path: `sources.${name}.${field.path}` }}
              />
            ))}
          </Stack>
        );
      })}
      <Select
        size="xs"
        label="Add a source"
        placeholder="Add a beam, waves, gas or pellets…"
        fieldStyle={{ h: '7' }}
        value={undefined}
        options={Object.entries(SOURCE_FORMS).map(([kind, { name }]) => [kind, name] as const)}
        onChange={add}
      />
    </Stack>
  );
}
