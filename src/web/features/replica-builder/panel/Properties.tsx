import { useState, type ReactElement } from 'react';
import { metadataNumber, shapeName, type Shape } from '../../../../model/replica/drawing';
import {
  ELEMENTS,
  METADATA_FIELDS,
  type MetadataField,
  type MetadataKey,
} from '../../../../model/replica/elements';
import { useAct } from '../atoms';
import { changeShapes } from '../editor/commands';
import { FieldRow, NOT_A_NUMBER, QuantityField, Section } from './fields';

function shared<Value>(values: Value[]): Value | undefined {
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}

interface TextRowProps {
  label: string;
  unit?: string;
  help?: string;
  /** Undefined where the selected shapes differ. */
  text: string | undefined;
  error?: string;
  onChange(text: string): void;
}

/** Holds what is typed itself, since the inspector learns of a change a moment later. */
function TextRow({ text, error, onChange, ...row }: TextRowProps): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <FieldRow
      {...row}
      value={typed ?? text ?? ''}
      placeholder={text === undefined ? 'Mixed' : undefined}
      error={typed === null ? error : undefined}
      onChange={({ target: { value } }) => {
        setTyped(value);
        onChange(value);
      }}
      onBlur={() => setTyped(null)}
      onKeyDown={({ key }) => key === 'Enter' && setTyped(null)}
    />
  );
}

function storedText({ metadata }: Shape, key: MetadataKey): string {
  const value = metadata?.[key] ?? 0;
  return typeof value === 'string' ? value : JSON.stringify(value);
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
  return (
    <Section title="Properties">
      <TextRow label="Name" text={shared(shapes.map(shapeName))} onChange={setter('name')} />
      {keys.map((key) => {
        const { storedAs, isCount, ...row }: MetadataField = METADATA_FIELDS[key];
        const numbers = shapes.map((shape) => metadataNumber(shape, key));
        const range = isCount ? { least: 0, decimals: 0 } : { decimals: 6 };
        return storedAs === 'number' ? (
          <QuantityField
            key={key}
            {...row}
            {...range}
            isLive
            value={shared(numbers)}
            onChange={setter(key)}
          />
        ) : (
          <TextRow
            key={key}
            {...row}
            text={shared(shapes.map((shape) => storedText(shape, key)))}
            error={numbers.some(Number.isNaN) ? NOT_A_NUMBER : undefined}
            onChange={setter(key)}
          />
        );
      })}
    </Section>
  );
}
