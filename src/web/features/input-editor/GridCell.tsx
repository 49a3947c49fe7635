import type { ClipboardEvent, ReactElement } from 'react';
import { parseColumn } from '../../../formats/nsfsim/editing/pastedColumn';
import { parseTypedNumber } from '../../../model/text/decimal';
import { useTypedNumber } from '../../ui/useTypedNumber';

export interface CellContent {
  label: string;
  value: unknown;
  /** What is in force where the cell is empty. */
  placeholder?: string;
  error?: string;
}

interface GridCellProps extends CellContent {
  /** "row,column", by which the grid finds it. */
  place: string;
  isTabStop: boolean;
  /** Takes the text only when the user has finished, and not at a pause. */
  waits?: boolean;
  /** Text that is no number stays text, for the check to name. Undefined means that the cell was emptied. */
  onEdit(value: number | string | undefined): void;
  /** For a paste of several values. */
  onPaste?(text: string): void;
}

/** A plain element, since hundreds come and go while a table scrolls. */
export function GridCell(props: GridCellProps): ReactElement {
  const { label, value, placeholder, error, place, isTabStop, waits, onEdit, onPaste } = props;
  const { input, drop } = useTypedNumber({
    label,
    value,
    step: 0,
    // A first value fills the rest of its list, which a half-typed one must not do.
    waits: waits || value === undefined || typeof value === 'string',
    onChange: onEdit,
    onText: onEdit,
    onClear: () => onEdit(undefined),
  });

  function paste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData('text');
    if (!onPaste || !Number.isNaN(parseTypedNumber(text))) return;
    event.preventDefault();
    drop();
    const single = parseColumn(text, 1);
    if (single.ok && single.values.length === 1) onEdit(single.values[0]);
    else onPaste(text);
  }

  return (
    <input
      {...input}
      data-place={place}
      aria-label={label}
      aria-invalid={error !== undefined || undefined}
      title={error}
      placeholder={placeholder}
      tabIndex={isTabStop ? 0 : -1}
      onFocus={({ target }) => target.select()}
      onPaste={paste}
    />
  );
}
