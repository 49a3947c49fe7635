import { Button, Field, Flex, IconButton, Text } from '@chakra-ui/react';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import { MOST_PRESETS, PresetName } from '../../../graphs/imagePreset';
import { ConfirmDialog } from '../../ui/ConfirmDialog';
import { Hint } from '../../ui/Hint';
import { Modal } from '../../ui/Modal';
import { Select } from '../../ui/Select';
import { TextField } from '../../ui/TextField';
import { useForm } from '../../ui/useForm';
import type { Presets } from './usePresets';

interface NameDialogProps {
  title: string;
  action: string;
  name: string;
  onSave(name: string): void;
  onClose(): void;
}

const NameForm = z.object({ name: PresetName });

function NameDialog({ title, action, name, onSave, onClose }: NameDialogProps): ReactElement {
  const form = useForm({
    schema: NameForm,
    initial: { name },
    async send(values) {
      onSave(values.name);
      onClose();
    },
  });
  const submit = (
    <Button type="submit" size="sm">
      {action}
    </Button>
  );
  return (
    <Modal title={title} size="sm" actions={submit} onSubmit={form.submit} onClose={onClose}>
      <TextField label="Preset name" {...form.field('name')} />
    </Modal>
  );
}

export function PresetBar({ presets }: { presets: Presets }): ReactElement {
  const { all, open, isDeleted } = presets;
  const [asking, setAsking] = useState<'create' | 'rename' | 'delete' | null>(null);
  const [refusal, setRefusal] = useState<string>();
  const close = (): void => {
    setAsking(null);
    setRefusal(undefined);
  };
  const { title } = open;
  const buttons = [
    {
      label: 'Create preset',
      icon: <Plus />,
      act: () =>
        all.length < MOST_PRESETS
          ? setAsking('create')
          : setRefusal(`You can keep at most ${MOST_PRESETS} presets.`),
    },
    { label: 'Rename preset', icon: <Pencil />, act: () => setAsking('rename') },
    {
      label: 'Delete preset',
      icon: <Trash2 />,
      act: () =>
        all.length > 1 || isDeleted ? setAsking('delete') : setRefusal('Cannot delete the last preset.'),
    },
  ];
  return (
    <Flex align="center" gap="0.5" wrap="wrap">
      <Field.Root orientation="horizontal" flex="1" minW="0" me="1">
        <Field.Label flex="none" w="12" fontSize="xs" fontWeight="normal">
          Preset
        </Field.Label>
        <Select
          size="xs"
          value={open.id}
          placeholder={title}
          options={all.map((preset) => [preset.id, preset.title])}
          onChange={presets.select}
        />
      </Field.Root>
      {buttons.map(({ label, icon, act }) => (
        <Hint key={label} text={label}>
          <IconButton aria-label={label} size="xs" variant="ghost" colorPalette="gray" onClick={act}>
            {icon}
          </IconButton>
        </Hint>
      ))}
      {isDeleted && (
        <Text role="status" w="full" fontSize="xs" color="orange.fg">
          This preset has been deleted elsewhere. Changing it brings it back.
        </Text>
      )}
      {refusal && (
        <Text role="alert" w="full" fontSize="xs" color="fg.error" textAlign="end">
          {refusal}
        </Text>
      )}
      {asking === 'create' && (
        <NameDialog title="New preset" action="Create" name="" onSave={presets.create} onClose={close} />
      )}
      {asking === 'rename' && (
        <NameDialog
          title="Rename preset"
          action="Rename"
          name={title}
          onSave={presets.rename}
          onClose={close}
        />
      )}
      {asking === 'delete' && (
        <ConfirmDialog
          title="Delete preset?"
          subject={title}
          confirmLabel="Delete"
          onConfirm={async () => presets.remove()}
          onClose={close}
        >
          Its settings will be lost.
        </ConfirmDialog>
      )}
    </Flex>
  );
}
