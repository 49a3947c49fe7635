import { Button } from '@chakra-ui/react';
import { useStore } from 'jotai';
import { Plus } from 'lucide-react';
import { useState, type FormEvent, type ReactElement } from 'react';
import { parseTypedNumber } from '../../../model/text/decimal';
import { Modal } from '../../ui/Modal';
import { TextField } from '../../ui/TextField';
import { stepsAtom } from './atoms';
import { newStepProblem } from './stepEdits';

interface NewStepProps {
  onAdd(step: number): void;
}

export function AddStepButton({ onAdd }: NewStepProps): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button size="2xs" variant="outline" colorPalette="gray" onClick={() => setIsOpen(true)}>
        <Plus /> Add step
      </Button>
      {isOpen && <NewStepDialog onAdd={onAdd} onClose={() => setIsOpen(false)} />}
    </>
  );
}

function NewStepDialog({ onAdd, onClose }: NewStepProps & { onClose(): void }): ReactElement {
  const store = useStore();
  const [text, setText] = useState('');
  const [error, setError] = useState<string>();

  function submit(event: FormEvent): void {
    event.preventDefault();
    const problem = newStepProblem(text, store.get(stepsAtom) ?? []);
    if (problem) return setError(problem);
    onAdd(parseTypedNumber(text));
    onClose();
  }

  const add = (
    <Button type="submit" size="sm">
      Add
    </Button>
  );
  return (
    <Modal title="New step" size="sm" actions={add} onSubmit={submit} onClose={onClose}>
      <TextField
        name="step"
        label="Step number"
        help="Values run linearly from one listed step to the next, and stay as they are after the last."
        autoComplete="off"
        value={text}
        error={error}
        onChange={(value) => {
          setText(value);
          setError(undefined);
        }}
      />
    </Modal>
  );
}
