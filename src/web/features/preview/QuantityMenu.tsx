import { groupBy } from 'es-toolkit/array';
import type { ReactElement } from 'react';
import type { Quantity } from '../../../solver/quantities';
import { Select } from '../../ui/Select';

interface QuantityMenuProps<Slot> {
  rows: readonly [slot: Slot, row: Quantity][];
  value: Slot;
  onChange(slot: NoInfer<Slot>): void;
}

/** Only its arrow shows, since the card's heading already names the choice. */
export function QuantityMenu<Slot extends string>({
  rows,
  value,
  onChange,
}: QuantityMenuProps<Slot>): ReactElement {
  const groups = Object.entries(groupBy(rows, ([, { group }]) => group)).map(([heading, own]) => ({
    heading,
    options: own.map(([slot, { title }]) => [slot, title] as const),
  }));
  return (
    <Select
      isQuiet
      label="Quantity to show"
      fieldStyle={{ w: '6', ps: '6', pe: '0' }}
      value={value}
      options={groups}
      onChange={onChange}
    />
  );
}
