import { Button } from '@chakra-ui/react';
import { use, type ReactElement } from 'react';
import { Notice } from './Notice';
import { RefusalScope } from './refusals';

/** Names each refused text of its scope, whose field may be out of sight. `action` is what they block. */
export function RefusalNotice({ action }: { action: string }): ReactElement | null {
  const refusals = use(RefusalScope);
  if (!refusals?.isBlocking) return null;
  const all = [...refusals.byField.values()];
  return (
    <Notice
      status="error"
      title={`Correct ${all.length === 1 ? 'this entry' : 'these entries'} to ${action}`}
      lines={all.map(
        ({ label, text, complaint }) => `${label} is ${text.trim() ? `"${text}"` : 'empty'}. ${complaint}`,
      )}
      actions={
        <Button size="2xs" variant="outline" onClick={refusals.clear}>
          Discard what I typed
        </Button>
      }
    />
  );
}
