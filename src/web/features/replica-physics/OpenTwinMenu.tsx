import { Button, Menu, Portal, type ButtonProps } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { FileUp } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import { checkMachineSize } from '../../../formats/machine';
import { hasUploadExtension, UPLOAD_EXTENSIONS } from '../../../model/files/fileNames';
import type { Drawing } from '../../../model/replica/drawing';
import { TWINS, type Twin } from '../../../twins';
import { notify } from '../../ui/toaster';
import { withShotWorker } from '../equilibria';
import { useWorkspace } from '../workspaces';
import { inDesignWorker, isCancellation, useCancellation } from './designTask';
import { loadTwin, useStoredMachines } from './queries';

const BY_NAME = TWINS.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));

interface OpenTwinMenuProps {
  button: ButtonProps;
  onOpen(drawing: Drawing): void;
}

/** Starts a drawing from a twin, a stored machine or a machine file, which may be IMAS or OMAS. */
export function OpenTwinMenu({ button, onOpen }: OpenTwinMenuProps): ReactElement {
  const { id: workspaceId } = useWorkspace();
  const stored = useStoredMachines(workspaceId).data ?? [];
  const chooser = useRef<HTMLInputElement>(null);
  const cancellation = useCancellation();
  const opening = useMutation({
    mutationFn: (source: Twin | File) =>
      inDesignWorker(cancellation.start(), async (worker) => {
        if (!(source instanceof File))
          return worker.open({ ...(await loadTwin(workspaceId, source.key)), warnings: [] });
        const read = hasUploadExtension(source.name)
          ? await withShotWorker(`Reading ${source.name}…`, (api) => api.machine(source))
          : { json: source, notes: [] };
        if (!read) return undefined;
        checkMachineSize(read.json.size, 'The file');
        const { drawing, warnings } = await worker.openFile(read.json);
        const lines = warnings.concat(read.notes);
        if (lines.length > 0) notify('info', `Opened ${source.name}`, lines.join(' '));
        return drawing;
      }),
    onSuccess: (drawing) => drawing && onOpen(drawing),
    onError: (error, { name }) =>
      isCancellation(error) || notify('error', `Could not open ${name}`, error.message),
    meta: { showsOwnError: true },
  });
  const group = (label: string, twins: readonly Twin[]): ReactElement => (
    <Menu.ItemGroup>
      <Menu.ItemGroupLabel>{label}</Menu.ItemGroupLabel>
      {twins.map((twin) => (
        <Menu.Item key={twin.key} value={twin.key} onSelect={() => opening.mutate(twin)}>
          {twin.name}
        </Menu.Item>
      ))}
    </Menu.ItemGroup>
  );

  return (
    <>
      <Menu.Root lazyMount unmountOnExit>
        <Menu.Trigger asChild>
          <Button {...button} loading={opening.isPending} />
        </Menu.Trigger>
        <Portal>
          <Menu.Positioner>
            <Menu.Content maxW="xs" overflowWrap="anywhere">
              {stored.length > 0 && group('In this workspace', stored)}
              {group('Built in', BY_NAME)}
              <Menu.Separator />
              <Menu.Item value="file" onSelect={() => chooser.current?.click()}>
                <FileUp size={16} /> Machine file…
              </Menu.Item>
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
      <input
        ref={chooser}
        type="file"
        accept={['.json', ...UPLOAD_EXTENSIONS].join()}
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) opening.mutate(target.files[0]);
          target.value = '';
        }}
      />
    </>
  );
}
