import { Box, Text } from '@chakra-ui/react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { parseColumn } from '../../../model/simulation/pastedColumn';
import { counted } from '../../ui/format';
import { Notice } from '../../ui/Notice';

export interface PasteTarget {
  /** The names of the columns from the one pasted into onward. */
  names: readonly string[];
  rows: number;
  /** Refuses any other count than `rows`, in this section's name. */
  section?: string;
  /** Returns a complaint, if it has one. */
  take(columns: number[][]): string | void;
}

/** Cells copied from several columns come as lines of values between tabs. */
function splitBlock(text: string): string[] {
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim() !== '');
  if (lines.length < 2 || !lines[0].trim().includes('\t')) return [text];
  const cells = lines.map((line) => line.trimEnd().split('\t'));
  return cells[0].map((_, column) => cells.map((row) => row[column] ?? '').join('\n'));
}

function pasteInto(
  { names, rows, section, take }: PasteTarget,
  text: string,
): { error: string } | { done: string } {
  const texts = splitBlock(text);
  if (texts.length > names.length)
    return { error: `${texts.length} columns were pasted, and there is room for ${names.length}.` };
  const columns: number[][] = [];
  let heading: string | undefined;
  for (const each of texts) {
    const column = parseColumn(each, rows, section === undefined ? undefined : { section });
    if (!column.ok) return { error: column.message };
    columns.push(column.values);
    heading ??= column.heading;
  }
  const error = take(columns);
  if (error) return { error };
  const into = columns.length > 1 ? `each of ${names[0]} to ${names[columns.length - 1]}` : names[0];
  return {
    done: `Pasted ${counted(columns[0].length, 'value')} into ${into}${heading ? ', without the heading' : ''}.`,
  };
}

/** Pastes a text, or else the clipboard, and gives what there is to say about the last paste. */
export function usePaste(): [
  paste: (target: PasteTarget, text?: string) => Promise<void>,
  outcome: ReactElement | null,
] {
  const [outcome, setOutcome] = useState<ReturnType<typeof pasteInto> | null>(null);
  const refusal = useRef<HTMLDivElement>(null);
  // It stands under the table, which may end at the edge of the window.
  useEffect(() => void refusal.current?.scrollIntoView({ block: 'nearest' }), [outcome]);

  async function paste(target: PasteTarget, text?: string): Promise<void> {
    let content = text;
    try {
      content ??= await navigator.clipboard.readText();
    } catch {
      return setOutcome({
        error: 'Failed to read clipboard contents. Click a cell of the column and paste with the keyboard.',
      });
    }
    setOutcome(pasteInto(target, content));
  }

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
