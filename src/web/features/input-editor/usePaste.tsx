import { Box, Text } from '@chakra-ui/react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { PasteError } from '../../../formats/nsfsim/editing/pastedTable';
import { counted } from '../../ui/format';
import { Notice } from '../../ui/Notice';
import type { NamedColumn } from './pasteHeadings';
import { readPaste, type Pasted, type PasteTarget } from './readPaste';

/** Without a text, from the clipboard. `take` makes the edit, and may return a remark on it. */
export type Paste = <Column extends NamedColumn>(
  target: PasteTarget<Column>,
  take: (pasted: Pasted<Column>) => string | void,
  text?: string,
) => Promise<void>;

const MOST_NAMED = 4;

function summaryOf({ steps, columns, values }: Pasted<NamedColumn>): string {
  if (columns.length === 0) return `Pasted ${counted(values.length, 'step number')}.`;
  const names = columns.map(({ name }) => name);
  const into =
    names.length > MOST_NAMED
      ? `${names.length} columns, from ${names[0]} to ${names.at(-1)}`
      : names.join(', ');
  return `Pasted ${counted(values.length, steps ? 'step' : names.length > 1 ? 'row' : 'value')} into ${into}.`;
}

/** Gives a way to paste, and what there is to say about the last paste. */
export function usePaste(): [paste: Paste, outcome: ReactElement | null] {
  const [outcome, setOutcome] = useState<{ error: string } | { done: string } | null>(null);
  const refusal = useRef<HTMLDivElement>(null);
  // It stands under the table, which may end at the edge of the window.
  useEffect(() => void refusal.current?.scrollIntoView({ block: 'nearest' }), [outcome]);

  const paste: Paste = async (target, take, text) => {
    let content = text;
    try {
      content ??= await navigator.clipboard.readText();
    } catch {
      return setOutcome({
        error: 'Failed to read clipboard contents. Click a cell of the column and paste with the keyboard.',
      });
    }
    try {
      const pasted = readPaste(content, target);
      setOutcome({ done: [summaryOf(pasted), take(pasted)].join(' ').trim() });
    } catch (error) {
      if (!(error instanceof PasteError)) throw error;
      setOutcome({ error: error.message });
    }
  };

  if (!outcome) return [paste, null];
  return [
    paste,
    'error' in outcome ? (
      <Box ref={refusal} scrollMargin="3">
        <Notice
          status="error"
          title="Nothing was pasted"
          lines={[outcome.error]}
          onClose={() => setOutcome(null)}
        />
      </Box>
    ) : (
      <Text role="status" fontSize="xs" color="fg.muted">
        {outcome.done}
      </Text>
    ),
  ];
}
