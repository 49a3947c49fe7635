import type { ReactElement } from 'react';
import { metadataNumber, shapeName, type Shape } from '../../../../model/replica/drawing';
import {
  ELEMENTS,
  METADATA_FIELDS,
  type MetadataField,
  type MetadataKey,
} from '../../../../model/replica/elements';
import { numberAdvice, parseTypedNumber } from '../../../../model/text/decimal';
import { NumberField } from '../../../ui/NumberField';
import { showValue } from '../../../ui/numberText';
import { TextRow } from '../../../ui/TextRow';
import { useAct } from '../atoms';
import { changeShapes } from '../editor/commands';
import { IN_RANGE } from '../numberKinds';
import { Section } from './Section';

/** Undefined where the selected shapes differ. */
function shared<Value>(values: Value[]): Value | undefined {
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}

/** A field of shapes that differ waits for Enter, since what they had could not be put back. */
const IF_MIXED = { placeholder: 'Mixed', waits: true };

/** Blank is unset. */
function amountFault(text: string): string | undefined {
  const amount = text.trim() === '' ? 0 : parseTypedNumber(text);
  if (Number.isNaN(amount)) return numberAdvice(text);
  return amount < 0 ? 'Enter 0 or more.' : undefined;
}

interface PropertyProps {
  shapes: Shape[];
  name: MetadataKey;
  onChange(value: string | number): void;
}

function Property({ shapes, name, onChange }: PropertyProps): ReactElement {
  const { storedAs, isCount, ...field }: MetadataField = METADATA_FIELDS[name];
  // An imported file may hold anything.
  const texts = shapes.map(({ metadata }) => showValue(metadata?.[name] ?? 0));
  const numbers = shapes.map((shape) => metadataNumber(shape, name));
  const unreadable = numbers.findIndex(Number.isNaN);
  const row = {
    ...field,
    ...(shared(texts) === undefined && IF_MIXED),
    keptAs: name,
    error: unreadable < 0 ? undefined : numberAdvice(texts[unreadable]),
  };
  return storedAs === 'number' ? (
    <NumberField
      {...row}
      {...IN_RANGE}
      {...(isCount && { isInteger: true, least: 0 })}
      step={1}
      value={shared(numbers) ?? shared(texts)}
      onChange={onChange}
    />
  ) : (
    <TextRow
      {...row}
      value={shared(texts) ?? ''}
      check={amountFault}
      onChange={(text) => onChange(amountFault(text) ? text : text.replace(',', '.'))}
    />
  );
}

/** The metadata of shapes of one element. */
export function Properties({ shapes }: { shapes: Shape[] }): ReactElement | null {
  const act = useAct();
  const element = shared(shapes.map((shape) => shape.element));
  const keys = element && ELEMENTS[element].fields;
  if (!keys) return null;
  const ids = shapes.map(({ id }) => id);
  const setter = (key: string) => (value: string | number) =>
    act(changeShapes(ids, (shape) => ({ ...shape, metadata: { ...shape.metadata, [key]: value } })));
  const name = shared(shapes.map(shapeName));
  return (
    <Section title="Properties">
      <TextRow
        label="Name"
        {...(name === undefined && IF_MIXED)}
        value={name ?? ''}
        onChange={setter('name')}
      />
      {keys.map((key) => (
        <Property key={key} shapes={shapes} name={key} onChange={setter(key)} />
      ))}
    </Section>
  );
}
