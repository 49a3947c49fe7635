import { Badge, Span } from '@chakra-ui/react';
import { Eye, Pencil } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Role } from '../../../model/platform/roles';
import { Hint } from '../../ui/Hint';

export function AccessBadge({ role }: { role: Role | null }): ReactElement | null {
  if (role === 'OWNER') return null;
  const writes = role === 'EDITOR';
  return (
    <Hint
      text={`You have ${writes ? 'write' : 'read-only'} access to this workspace.`}
      placement="bottom"
      opensOnTap
    >
      <Badge
        tabIndex={0}
        focusVisibleRing="outside"
        size="md"
        colorPalette={writes ? 'green' : 'gray'}
        variant="surface"
      >
        {writes ? <Pencil size={12} /> : <Eye size={12} />}
        <Span mdDown={{ srOnly: true }}>{writes ? 'Write' : 'Read-only'}</Span>
      </Badge>
    </Hint>
  );
}
