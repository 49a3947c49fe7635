import { Field, Flex, Input, Stack, Text } from '@chakra-ui/react';
import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { OfferedKey } from '../../../formats/settings/offeredKeys';
import { IconAction } from '../../ui/IconAction';
import { Select } from '../../ui/Select';
import { WAYS, type Complaints, type Row, type Way } from './form';
import { short } from './numbers';

const WAY_OPTIONS = Object.entries(WAYS).map(([way, { title }]) => [way as Way, title] as const);
const PLAIN_TEXT = { autoComplete: 'off', autoCapitalize: 'off', spellCheck: false } as const;

interface KeyRowProps {
  row: Row;
  index: number;
  /** The keys that the list of this id suggests. */
  offers: { id: string; keys: readonly OfferedKey[] };
  complaints: Complaints;
  onChange(row: Row): void;
  onRemove(): void;
}

/** Values about the present one, for every way. */
function textsAbout({ value }: OfferedKey): Row['texts'] {
  const near = (share: number): string => short(value === 0 ? (share - 1) / 2 : value * share, 3);
  const [from, to, same] = [near(0.8), near(1.2), short(value)];
  const sigma = short(Math.abs(value || 1) / 20, 2);
  return { from, to, values: [from, same, to].join(', '), mean: same, sigma, value: same };
}

export function KeyRow({ row, index, offers, complaints, onChange, onRemove }: KeyRowProps): ReactElement {
  const { key, way, texts } = row;
  const offerOf = (typed: string): OfferedKey | undefined =>
    offers.keys.find((each) => each.key === typed.trim());
  const offer = offerOf(key);
  const fields = Object.entries(WAYS[way].fields);
  // Empty fields are not yet mistakes.
  const complaintOf = (name: string, text = ''): string | undefined =>
    text === '' ? undefined : complaints[`${index}.${name}`];
  const complaint = [complaintOf('key', key), ...fields.map(([name]) => complaintOf(name, texts[name]))].find(
    Boolean,
  );
  function changeKey(typed: string): void {
    const chosen = offerOf(typed);
    onChange({
      ...row,
      key: typed,
      texts: chosen && chosen !== offer ? { ...texts, ...textsAbout(chosen) } : texts,
    });
  }
  return (
    <Stack role="group" aria-label={`Key ${index + 1}`} gap="1.5" p="2" borderWidth="1px" rounded="md">
      <Flex gap="1">
        <Input
          {...PLAIN_TEXT}
          aria-label="Key"
          placeholder="Choose or type a key"
          list={offers.id}
          size="xs"
          fontFamily="mono"
          textOverflow="ellipsis"
          title={key}
          value={key}
          onChange={({ target }) => changeKey(target.value)}
        />
        <IconAction label={`Remove key ${index + 1}`} icon={X} onClick={onRemove} />
      </Flex>
      {offer && (
        <Text fontSize="xs" color="fg.muted" lineClamp={2}>
          Now {`${short(offer.value)} ${offer.unit}`.trim()}. {offer.help}
        </Text>
      )}
      <Select
        label="How to vary it"
        size="xs"
        value={way}
        options={WAY_OPTIONS}
        onChange={(next) => onChange({ ...row, way: next })}
      />
      <Flex gap="1.5">
        {fields.map(([name, label]) => (
          <Field.Root
            key={name}
            invalid={complaintOf(name, texts[name]) !== undefined}
            gap="0.5"
            flex={name === 'count' ? 2 : 3}
          >
            <Field.Label fontSize="xs" fontWeight="normal">
              {label}
            </Field.Label>
            <Input
              {...PLAIN_TEXT}
              size="xs"
              value={texts[name] ?? ''}
              onChange={({ target }) => onChange({ ...row, texts: { ...texts, [name]: target.value } })}
            />
          </Field.Root>
        ))}
      </Flex>
      {complaint && (
        <Text role="alert" fontSize="xs" color="fg.error">
          {complaint}
        </Text>
      )}
    </Stack>
  );
}
