import { Button } from '@chakra-ui/react';
import { use, type ReactElement } from 'react';
import { Notice } from './Notice';
import { RefusalScope } from './refusals';

interface RefusalNoticeProps {
  /** What the refusals block. */
  action: string;
  /** Words a field's name in full, given its id in the scope. */
  nameOf?(label: string, field: string): string;
}

/** Names each refused text of its scope, whose field may be out of sight. */
export function RefusalNotice({
  action,
  nameOf = (label) => label,
}: RefusalNoticeProps): ReactElement | null {
  const refusals = use(RefusalScope);
  if (!refusals?.isBlocking) return null;
  const all = [...refusals.byField];
  return (
    <Notice
      status="error"
      title={`Correct ${all.length === 1 ? 'this entry' : 'these entries'} to ${action}`}
      lines={all.map(
        ([field, { label, text, complaint }]) =>
          `${nameOf(label, field)} is ${text.trim() ? `"${text}"` : 'empty'}. ${complaint}`,
      )}
      actions={
        <Button size="2xs" variant="outline" onClick={refusals.clear}>
          Discard what I typed
        </Button>
      }
    />
  );
}
