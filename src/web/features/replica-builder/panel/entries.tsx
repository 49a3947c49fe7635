// Refused text stays with the shapes that it was typed for, while others are selected.
import { Box } from '@chakra-ui/react';
import { useAtomValue } from 'jotai';
import { use, useCallback, useEffect, useMemo, type ReactElement, type ReactNode } from 'react';
import { RefusalNotice } from '../../../ui/RefusalNotice';
import { RefusalScope, type Refusals } from '../../../ui/refusals';
import { titleOfAll } from '../appearance';
import { drawingIdAtom, restingDrawingAtom } from '../atoms';

const AFTER_IDS = '|';

interface EntriesOfProps {
  ids: readonly string[];
  children: ReactNode;
}

/** Files what the fields inside refuse under these shapes. */
export function EntriesOf({ ids, children }: EntriesOfProps): ReactElement {
  const page = use(RefusalScope)!;
  const { report: reportToPage } = page;
  const prefix = ids.toSorted().join() + AFTER_IDS;
  const report = useCallback<Refusals['report']>(
    (field, refusal) => reportToPage(prefix + field, refusal),
    [reportToPage, prefix],
  );
  const own = useMemo(() => {
    const entries = [...page.byField].filter(([key]) => key.startsWith(prefix));
    const byField = new Map(entries.map(([key, refusal]) => [key.slice(prefix.length), refusal]));
    return { ...page, byField, report };
  }, [page, prefix, report]);
  return <RefusalScope value={own}>{children}</RefusalScope>;
}

/** Names the refused text, and forgets that of shapes and drawings that are gone. */
export function RefusedEntries(): ReactElement {
  const { byField, report, clear } = use(RefusalScope)!;
  const { shapes } = useAtomValue(restingDrawingAtom);
  const drawingId = useAtomValue(drawingIdAtom);
  useEffect(clear, [clear, drawingId]);
  useEffect(() => {
    for (const key of byField.keys()) {
      const [ids, field] = key.split(AFTER_IDS);
      if (field && !shapes.some(({ id }) => ids.includes(id))) report(key, undefined);
    }
  }, [byField, report, shapes]);
  function nameOf(label: string, key: string): string {
    const [ids, field] = key.split(AFTER_IDS);
    return field
      ? `${label} of ${titleOfAll(
          shapes.filter(({ id }) => ids.includes(id)),
          shapes,
        )}`
      : label;
  }
  return (
    // Over the canvas, which must not change its size under the click that leaves a field.
    <Box position="absolute" bottom="7" insetEnd="2" zIndex="2" maxW="min(24rem, 100% - 1rem)">
      <RefusalNotice action="save, export or fit" nameOf={nameOf} />
    </Box>
  );
}
