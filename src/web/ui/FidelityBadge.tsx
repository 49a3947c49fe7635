import { Badge } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { FIDELITY_MEANINGS, type Machine } from '../../model/machine';
import { Hint } from './Hint';

const LABELS: Record<Machine['fidelity'], string> = {
  published: 'Published geometry',
  approximate: 'Estimated geometry',
  synthetic: 'Synthetic geometry',
  custom: 'Custom geometry',
};

/** How far a twin's geometry can be trusted. It belongs wherever that geometry is shown. */
export function FidelityBadge({
  machine: { fidelity, notes },
}: {
  machine: Pick<Machine, 'fidelity' | 'notes'>;
}): ReactElement {
  return (
    <Hint text={`${FIDELITY_MEANINGS[fidelity]}\n\n${notes}`} opensOnTap>
      <Badge
        tabIndex={0}
        focusVisibleRing="outside"
        flexShrink="0"
        colorPalette={fidelity === 'published' ? 'gray' : 'orange'}
      >
        {LABELS[fidelity]}
      </Badge>
    </Hint>
  );
}
