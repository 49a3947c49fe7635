import { Button, Flex, IconButton, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { isEqual } from 'es-toolkit';
import { Trash2 } from 'lucide-react';
import { use, useState, type ReactElement } from 'react';
import { deleteController, readController } from '../../../contracts/controllers';
import type { JsonObject } from '../../../formats/nsfsim/normalise';
import { canWrite } from '../../../model/platform/roles';
import { call } from '../../api/client';
import { ConfirmDialog } from '../../ui/ConfirmDialog';
import { RefusalScope } from '../../ui/refusals';
import { Select } from '../../ui/Select';
import { useWorkspace } from '../workspaces';
import { controllersQuery, refreshControllers } from './queries';
import { SaveDialog } from './SaveDialog';

interface SavedControllersProps {
  twin: string;
  /** Those of the input being edited, and whether it can run. */
  settings: JsonObject;
  isValid: boolean;
  onPick(settings: JsonObject): void;
}

/** Picks one of the workspace's controllers for a twin, and saves or deletes one. */
export function SavedControllers({ twin, settings, isValid, onPick }: SavedControllersProps): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const list = useQuery(controllersQuery(workspaceId));
  const [taken, setTaken] = useState<{ id: string; settings: JsonObject }>();
  const [dialog, setDialog] = useState<'save' | 'delete'>();
  const pick = useMutation({
    mutationFn: (controllerId: string) => call(readController, { params: { workspaceId, controllerId } }),
    onSuccess(controller) {
      setTaken(controller);
      onPick(controller.settings);
    },
  });
  const own = list.data?.filter(({ digital_twin }) => digital_twin === twin) ?? [];
  const chosen = own.find(({ id }) => id === taken?.id && isEqual(taken.settings, settings));
  const isBlocked = use(RefusalScope)?.isBlocking;
  const close = (): void => setDialog(undefined);
  const placeholder = list.isPending
    ? 'Loading…'
    : own.length > 0
      ? 'Use a saved controller…'
      : 'No saved controllers';
  return (
    <Stack gap="1" maxW="26rem">
      <Flex gap="1.5" align="center">
        <Select
          size="xs"
          label="Saved controller"
          {...{ placeholder }}
          value={chosen?.id}
          options={own.map(({ id, name }) => [id, name] as const)}
          onChange={(id) => pick.mutate(id)}
        />
        {canWrite(role) && chosen && (
          <IconButton
            aria-label={`Delete ${chosen.name}`}
            size="xs"
            variant="ghost"
            onClick={() => setDialog('delete')}
          >
            <Trash2 />
          </IconButton>
        )}
        {canWrite(role) && (
          <Button
            size="xs"
            variant="outline"
            disabled={!isValid || isBlocked}
            onClick={() => setDialog('save')}
          >
            Save as…
          </Button>
        )}
      </Flex>
      {list.error && (
        <Text role="alert" fontSize="xs" color="fg.error">
          The saved controllers could not be loaded. {list.error.message}
        </Text>
      )}
      {dialog === 'save' && (
        <SaveDialog
          {...{ twin, settings }}
          onSaved={({ id }) => setTaken({ id, settings })}
          onClose={close}
        />
      )}
      {dialog === 'delete' && chosen && (
        <ConfirmDialog
          title="Delete this controller?"
          subject={chosen.name}
          confirmLabel="Delete"
          onConfirm={() =>
            call(deleteController, { params: { workspaceId, controllerId: chosen.id } }).then(() =>
              refreshControllers(workspaceId),
            )
          }
          onClose={close}
        >
          Runs that used it, and the input that is open, keep their copy.
        </ConfirmDialog>
      )}
    </Stack>
  );
}
