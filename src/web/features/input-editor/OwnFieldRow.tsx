import { Button, Field, Flex, Text } from '@chakra-ui/react';
import { atom, useAtomValue, useSetAtom } from 'jotai';
import type { ReactElement } from 'react';
import { inFieldWords } from '../../../formats/nsfsim/editing/issueWording';
import {
  choiceOf,
  keysOf,
  valueAt,
  withValue,
  type OwnField,
} from '../../../formats/nsfsim/editing/ownFields';
import { EXTENSION_KEY } from '../../../formats/nsfsim/input';
import { isJsonObject } from '../../../formats/nsfsim/normalise';
import { rounded } from '../../../model/text/digits';
import { Hint } from '../../ui/Hint';
import { NumberField } from '../../ui/NumberField';
import { showValue } from '../../ui/numberText';
import { Select } from '../../ui/Select';
import { issuesAtom, parametersAtom, setParametersAtom } from './atoms';

/** What the draft holds under the input's own key. */
export const ownAtom = atom(
  (get) => get(parametersAtom)?.[EXTENSION_KEY],
  (get, set, path: string, value: unknown) =>
    set(setParametersAtom, { [EXTENSION_KEY]: withValue(get(parametersAtom)?.[EXTENSION_KEY], path, value) }),
);

/** The largest value of a waveform whose points are all numbers. */
function peakOf(value: unknown): number | undefined {
  if (!isJsonObject(value) || !('times' in value) || !Array.isArray(value.values)) return undefined;
  const peak =
    value.values.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a), 0) * Number(value.scale ?? 1);
  return Number.isFinite(peak) && peak !== 0 ? peak : undefined;
}

interface OwnFieldRowProps {
  field: OwnField;
  /** Tells it from the same field of another source. */
  owner?: string;
}

/** Tables and the times of a waveform are edited as JSON; here they can be scaled or removed. */
export function OwnFieldRow({ field, owner }: OwnFieldRowProps): ReactElement | null {
  const { path, label, unit, scale = 1, fallback, choices, under } = field;
  const [own, setValue, issues] = [useAtomValue(ownAtom), useSetAtom(ownAtom), useAtomValue(issuesAtom)];
  if (under && choiceOf(valueAt(own, under[0])) !== under[1]) return null;

  const value = valueAt(own, path);
  const fullPath = [EXTENSION_KEY, ...keysOf(path)].join('.');
  const help = `${fullPath}: ${field.help}`;
  const issue = issues.find((each) => each.path === fullPath);
  const error = issue && inFieldWords(issue, field);
  const name = (
    <Hint text={help}>
      <Field.Label flex="1" fontSize="xs" fontWeight="normal" cursor="help">
        {label}
      </Field.Label>
    </Hint>
  );
  const framed = (control: ReactElement): ReactElement => (
    <Field.Root invalid={error !== undefined} gap="0.5" py="0.5">
      {control}
      <Field.ErrorText fontWeight="normal">{error}</Field.ErrorText>
    </Field.Root>
  );

  if (choices) {
    const chosen = choiceOf(value) ?? Object.keys(choices)[0];
    return framed(
      <>
        {name}
        <Select
          size="xs"
          fieldStyle={{ h: '7' }}
          value={String(chosen)}
          placeholder={showValue(chosen)}
          options={Object.entries(choices).map(([key, [text]]) => [key, text] as const)}
          onChange={(key) => setValue(path, choices[key][1])}
        />
      </>,
    );
  }
  const peak = peakOf(value);
  if (typeof value === 'object' && value !== null && peak === undefined) {
    const entries =
      isJsonObject(value) && Array.isArray(value.values) ? value.values.length : Object.keys(value).length;
    return framed(
      <Flex align="center" gap="1.5" w="full">
        {name}
        <Text fontSize="xs" color="fg.muted">{`${entries} values`}</Text>
        <Button
          size="2xs"
          variant="ghost"
          aria-label={`Remove ${label}`}
          onClick={() => setValue(path, undefined)}
        >
          Remove
        </Button>
      </Flex>,
    );
  }
  if (/(Profile|Shape)$/.test(path) && value === undefined) return null;

  function change(shown: number): void {
    const next = rounded(shown * scale, 12);
    if (!isJsonObject(value) || next === 0) return setValue(path, next);
    const values = (value.values as (number | null)[]).map(
      (each) => each && rounded((each * next) / peak!, 12),
    );
    setValue(path, { ...value, values });
  }
  const number = peak ?? value;
  const shownLabel = peak === undefined ? label : `Peak ${label.toLowerCase()}`;
  return (
    <NumberField
      {...{ unit, error }}
      label={shownLabel}
      fullLabel={owner && `${shownLabel} of ${owner}`}
      help={peak === undefined ? help : `${help} It varies in time, and all its values are scaled alike.`}
      placeholder={showValue(fallback)}
      value={typeof number === 'number' ? rounded(number / scale, 12) : number}
      waits={peak !== undefined}
      onChange={change}
      onClear={() => setValue(path, undefined)}
    />
  );
}
