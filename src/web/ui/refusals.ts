// Text that fields have refused, gathered for the page, dialog or popover whose actions it blocks.
import { createContext, useCallback, useMemo, useState } from 'react';

export interface Refusal {
  /** The field's name. */
  label: string;
  text: string;
  complaint: string;
  /** The value, as shown, that the text was typed over. */
  over: string;
}

export interface Refusals {
  byField: ReadonlyMap<string, Refusal>;
  /** While it is true, nothing may save, run or export what the fields stand for. */
  isBlocking: boolean;
  report(field: string, refusal: Refusal | undefined): void;
  /** Makes every field show its value again. */
  clear(): void;
}

const NONE: ReadonlyMap<string, Refusal> = new Map();

/** Fields report to the nearest one, also through portals. Give it what `useRefusals` returns. */
export const RefusalScope = createContext<Refusals | null>(null);

export function useRefusals(): Refusals {
  const [byField, setByField] = useState(NONE);
  const report = useCallback<Refusals['report']>(
    (field, refusal) =>
      setByField((before) => {
        if (refusal) return new Map(before).set(field, refusal);
        return before.has(field) ? new Map([...before].filter(([each]) => each !== field)) : before;
      }),
    [],
  );
  const clear = useCallback(() => setByField(NONE), []);
  return useMemo(() => ({ byField, isBlocking: byField.size > 0, report, clear }), [byField, report, clear]);
}
