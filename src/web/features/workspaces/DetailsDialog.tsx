import { Button } from '@chakra-ui/react';
import { pickBy } from 'es-toolkit';
import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import {
  createWorkspace,
  DEFAULT_ICON,
  NAME_TAKEN,
  updateWorkspace,
  type Workspace,
} from '../../../contracts/workspaces';
import { parseJsonObject } from '../../../model/text/json';
import { call } from '../../api/client';
import { Modal } from '../../ui/Modal';
import { TextField } from '../../ui/TextField';
import { useForm, type Form } from '../../ui/useForm';
import { IconPicker } from './IconPicker';
import { acceptWorkspace, useWorkspaces } from './queries';

/** Edits the given workspace, or creates one and opens it. */
export function DetailsDialog({
  workspace,
  onClose,
}: {
  workspace?: Workspace;
  onClose(): void;
}): ReactElement {
  const navigate = useNavigate();
  const others = useWorkspaces().own.filter(({ id }) => id !== workspace?.id);
  const [pickedIcon, pickIcon] = useState<string>();
  const form: Form<'name' | 'description', void> = useForm({
    schema: createWorkspace.body.refine(({ name }) => others.every((other) => other.name !== name), {
      path: ['name'],
      error: NAME_TAKEN,
    }),
    initial: { name: workspace?.name ?? '', description: workspace?.description ?? '' },
    async send(details) {
      const preferences =
        pickedIcon && JSON.stringify({ ...parseJsonObject(workspace?.preferences), icon: pickedIcon });
      const saved = workspace
        ? await call(updateWorkspace, {
            params: { workspaceId: workspace.id },
            // Only what was changed here, so that a change made elsewhere meanwhile stays.
            body: { ...pickBy(details, (_, name) => form.isChanged(name)), preferences },
          })
        : await call(createWorkspace, { body: { ...details, preferences } });
      await acceptWorkspace(saved);
      if (!workspace) await navigate(`/app/${saved.id}`);
      onClose();
    },
  });

  const submit = (
    <Button type="submit" size="sm" loading={form.isSending}>
      {workspace ? 'Save' : 'Create'}
    </Button>
  );
  return (
    <Modal
      title={workspace ? 'Workspace details' : 'Create new workspace'}
      actions={submit}
      onSubmit={form.submit}
      onClose={onClose}
    >
      <TextField label="Name" autoComplete="off" {...form.field('name')} />
      <TextField label="Description" optional rows={[2, 5]} {...form.field('description')} />
      <IconPicker value={pickedIcon ?? workspace?.icon ?? DEFAULT_ICON} onChange={pickIcon} />
    </Modal>
  );
}
