import {
  Box,
  Button,
  createListCollection,
  Input,
  Listbox,
  Popover,
  Portal,
  Span,
  Text,
} from '@chakra-ui/react';
import { ChevronsUpDown, Eye, Globe, Share2, Users, X, type LucideIcon } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import type { Workspace } from '../../../contracts/workspaces';
import { counted, fullName } from '../../ui/format';
import { Hint } from '../../ui/Hint';
import { Pending } from '../../ui/states';
import { WorkspaceIcon } from './icons';
import { useWorkspaces } from './queries';

function Marker({ icon: Icon, label }: { icon: LucideIcon; label: string }): ReactElement {
  return (
    <Hint text={label}>
      <Span role="img" aria-label={label} color="fg.muted" flexShrink="0">
        <Icon size={14} />
      </Span>
    </Hint>
  );
}

function Option({ workspace }: { workspace: Workspace }): ReactElement {
  const { name, icon, role, access, owner, collaborators } = workspace;
  const isShared = role !== null && role !== 'OWNER';
  return (
    <Listbox.Item item={workspace} flex="none" gap="2" highlightOnHover>
      <WorkspaceIcon name={icon} />
      <Box flex="1" minW="0">
        <Listbox.ItemText display="block" truncate>
          {name}
        </Listbox.ItemText>
        {isShared && (
          <Text fontSize="xs" color="fg.muted" truncate>
            {fullName(owner)} · {owner.email}
          </Text>
        )}
      </Box>
      {role === 'OWNER' && collaborators.length > 1 && (
        <Marker icon={Users} label={`${collaborators.length} collaborators`} />
      )}
      {role !== null && access === 'READONLY' && (
        <Marker icon={Eye} label="read-only for anyone with the link" />
      )}
      {isShared && <Marker icon={Share2} label="shared workspace" />}
      {role === null && <Marker icon={Globe} label="public workspace" />}
      <Listbox.ItemIndicator />
    </Listbox.Item>
  );
}

function Options({
  currentId,
  onChoose,
  onKeep,
}: {
  currentId: string | undefined;
  onChoose(id: string): void;
  onKeep(): void;
}): ReactElement {
  const workspaces = useWorkspaces();
  const [search, setSearch] = useState('');
  const matches = (some: Workspace[]): Workspace[] =>
    some.filter(({ name }) => name.toLowerCase().includes(search.normalize().trim().toLowerCase()));
  const [own, guest, visited] = [workspaces.own, workspaces.guest, workspaces.public].map(matches);
  const groups = [
    { label: `your ${counted(own.length, 'workspace')}`, items: own },
    { label: `${guest.length} shared with you`, items: guest },
    { label: counted(visited.length, 'public workspace'), items: visited },
  ].filter(({ items }) => items.length > 0);

  // The list box resets its highlight whenever it gets a new collection, so that must change with the ids only.
  const ids = groups.flatMap(({ items }) => items.map(({ id }) => id)).join();
  const collection = useMemo(
    () =>
      createListCollection({
        items: ids ? ids.split(',').map((id) => ({ id })) : [],
        itemToValue: ({ id }) => id,
      }),
    [ids],
  );
  const isMissing = workspaces.list.isEnabled && !workspaces.list.data;

  return (
    <Listbox.Root
      collection={collection}
      value={currentId ? [currentId] : []}
      onSelect={({ value }) => onChoose(value)}
      // Choosing the current option again is reported only as deselecting it.
      deselectable
      onValueChange={({ value }) => value.length === 0 && onKeep()}
      gap="0"
    >
      <Listbox.Label srOnly>Workspaces</Listbox.Label>
      <Box p="2" borderBottomWidth="1px">
        <Listbox.Input asChild autoHighlight>
          <Input
            size="sm"
            aria-label="Search workspaces"
            placeholder="Search workspaces"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        </Listbox.Input>
      </Box>
      <Listbox.Content hidden={groups.length === 0} maxH="min(24rem, 60dvh)" borderWidth="0" bg="transparent">
        {groups.map(({ label, items }) => (
          <Listbox.ItemGroup key={label}>
            <Listbox.ItemGroupLabel fontSize="xs" color="fg.muted">
              {label}
            </Listbox.ItemGroupLabel>
            {items.map((workspace) => (
              <Option key={workspace.id} workspace={workspace} />
            ))}
          </Listbox.ItemGroup>
        ))}
      </Listbox.Content>
      {isMissing && <Pending query={workspaces.list} subject="your workspaces" />}
      {!isMissing && groups.length === 0 && (
        <Text role="status" py="6" textAlign="center" color="fg.muted">
          Nothing found
        </Text>
      )}
    </Listbox.Root>
  );
}

export function WorkspaceSelector({ workspace }: { workspace: Workspace | undefined }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const navigate = useNavigate();
  const subPath = useLocation().pathname.replace(/^\/app(\/[^/]*)?/, '');
  // Keeps the list loaded, so that it opens full.
  useWorkspaces();

  function goTo(address: string): void {
    setOpen(false);
    void navigate(address);
  }

  return (
    <Popover.Root
      open={isOpen}
      onOpenChange={({ open }) => setOpen(open)}
      positioning={{ placement: 'bottom-start' }}
      lazyMount
      unmountOnExit
    >
      <Popover.Trigger asChild>
        <Button
          aria-label={workspace && `Workspace: ${workspace.name}`}
          size="sm"
          variant="outline"
          colorPalette="gray"
          w={{ base: '64', lg: 'auto' }}
          minW={{ base: '0', lg: '64' }}
          maxW="md"
          flexShrink="1"
          px="2.5"
        >
          {workspace && <WorkspaceIcon name={workspace.icon} />}
          <Span flex="1" textAlign="start" truncate color={workspace ? undefined : 'fg.muted'}>
            {workspace?.name ?? 'Select workspace'}
          </Span>
          <ChevronsUpDown opacity={0.6} />
        </Button>
      </Popover.Trigger>
      <Portal>
        <Popover.Positioner>
          <Popover.Content aria-label="Select workspace" w="min(24rem, 100vw - 1rem)">
            <Options
              currentId={workspace?.id}
              onChoose={(id) => goTo(`/app/${id}${subPath}`)}
              onKeep={() => setOpen(false)}
            />
            {workspace && (
              <Box p="1" borderTopWidth="1px">
                <Button
                  size="xs"
                  variant="ghost"
                  colorPalette="gray"
                  color="fg.muted"
                  onClick={() => goTo('/app')}
                >
                  <X /> Clear selection
                </Button>
              </Box>
            )}
          </Popover.Content>
        </Popover.Positioner>
      </Portal>
    </Popover.Root>
  );
}
