import { IconButton, Menu, Portal } from '@chakra-ui/react';
import {
  Ellipsis,
  Globe,
  KeyRound,
  LogOut,
  Plus,
  Settings2,
  Trash2,
  Users,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import type { Workspace } from '../../../contracts/workspaces';
import { GUEST_ROLES, ROLES, type Role } from '../../../model/platform/roles';
import { useUser } from '../../api/session';
import { loginAddress } from '../accounts';
import { AccessDialog } from './AccessDialog';
import { CollaboratorsDialog } from './CollaboratorsDialog';
import { DetailsDialog } from './DetailsDialog';
import { DeleteDialog, LeaveDialog } from './exitDialogs';
import { KeysDialog } from './KeysDialog';
import { useFreshWorkspace } from './queries';

const AUDIENCES = {
  everyone: [...ROLES, null],
  members: ROLES,
  owner: ['OWNER'],
  others: [...GUEST_ROLES, null],
} satisfies Record<string, readonly (Role | null)[]>;

interface Action {
  label: string;
  icon: LucideIcon;
  shownTo: keyof typeof AUDIENCES;
  isExit?: true;
  Dialog(props: { workspace: Workspace; onClose(): void }): ReactElement;
}

const ACTIONS: Action[] = [
  { label: 'Workspace details', icon: Settings2, shownTo: 'owner', Dialog: DetailsDialog },
  { label: 'Collaborators', icon: Users, shownTo: 'members', Dialog: CollaboratorsDialog },
  { label: 'Public access', icon: Globe, shownTo: 'owner', Dialog: AccessDialog },
  { label: 'API keys', icon: KeyRound, shownTo: 'everyone', Dialog: KeysDialog },
  { label: 'Delete', icon: Trash2, shownTo: 'owner', isExit: true, Dialog: DeleteDialog },
  { label: 'Leave', icon: LogOut, shownTo: 'others', isExit: true, Dialog: LeaveDialog },
];

function ActionDialog({
  action,
  workspace,
  onClose,
}: {
  action: Action;
  workspace: Workspace;
  onClose(): void;
}): ReactElement {
  return <action.Dialog workspace={useFreshWorkspace(workspace.id).data ?? workspace} onClose={onClose} />;
}

export function WorkspaceMenu({ workspace }: { workspace: Workspace | undefined }): ReactElement {
  const user = useUser();
  const here = useLocation();
  const navigate = useNavigate();
  const [isCreating, setCreating] = useState(false);
  // With its workspace's id, so that going back in the history cannot turn a dialog on another workspace.
  const [open, setOpen] = useState<{ action: Action; workspaceId: string }>();

  return (
    <>
      <Menu.Root>
        <Menu.Trigger asChild>
          <IconButton aria-label="Workspace actions" size="sm" variant="outline" colorPalette="gray">
            <Ellipsis />
          </IconButton>
        </Menu.Trigger>
        <Portal>
          <Menu.Positioner>
            <Menu.Content minW="56">
              <Menu.Item
                value="create"
                onSelect={() => (user ? setCreating(true) : void navigate(loginAddress(here)))}
              >
                <Plus size={16} /> Create new workspace
              </Menu.Item>
              {workspace && <Menu.Separator />}
              {workspace &&
                ACTIONS.filter(({ shownTo }) =>
                  AUDIENCES[shownTo].some((role) => role === workspace.role),
                ).map((action) => (
                  <Menu.Item
                    key={action.label}
                    value={action.label.replace(' ', '-')}
                    color={action.isExit && 'fg.error'}
                    onSelect={() => setOpen({ action, workspaceId: workspace.id })}
                  >
                    <action.icon size={16} /> {action.label}
                  </Menu.Item>
                ))}
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
      {isCreating && <DetailsDialog onClose={() => setCreating(false)} />}
      {open && open.workspaceId === workspace?.id && (
        <ActionDialog action={open.action} workspace={workspace} onClose={() => setOpen(undefined)} />
      )}
    </>
  );
}
