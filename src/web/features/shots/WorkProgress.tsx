import { Progress } from '@chakra-ui/react';
import type { ReactElement } from 'react';

export interface Stage {
  label: string;
  /** Null where it is not known. */
  share: number | null;
}

export function WorkProgress({ label, share }: Stage): ReactElement {
  return (
    <Progress.Root value={share === null ? null : 100 * share} size="xs" flex="1">
      <Progress.Label fontSize="xs" mb="1">
        {label}
      </Progress.Label>
      <Progress.Track>
        <Progress.Range />
      </Progress.Track>
    </Progress.Root>
  );
}
