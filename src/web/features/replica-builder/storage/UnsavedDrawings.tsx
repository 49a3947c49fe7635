import { Button, Span, Text } from '@chakra-ui/react';
import { useAtom, useAtomValue, useSetAtom } from 'jotai';
import { History } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { drawingSettings } from '../../../../design/replica';
import { counted } from '../../../ui/format';
import { Modal } from '../../../ui/Modal';
import { useAct } from '../atoms';
import { openDrawing } from '../editor/commands';
import { ownerAtom, setAsideAtom } from './autosave';
import { dropSetAside, MOST_SET_ASIDE, readSetAside, reopen, type KeptDrawing } from './keptDrawings';
import { ReplicaList } from './ReplicaList';
import { noteSaveAtom } from './saves';

function nameOf({ autosave, physics }: KeptDrawing): string {
  const { name, origin } = drawingSettings({ physics });
  const source = autosave.name ?? origin?.name;
  return source === undefined ? (name ?? '') : `${source}, changed`;
}

/** Offers the drawings that were replaced before they were saved, while there are any. */
export function UnsavedDrawings(): ReactElement | null {
  const act = useAct();
  const owner = useAtomValue(ownerAtom)!;
  const noteSave = useSetAtom(noteSaveAtom);
  const [drawings, setDrawings] = useAtom(setAsideAtom);
  const [isOpen, setIsOpen] = useState(false);
  if (isOpen && drawings.length === 0) setIsOpen(false);
  if (drawings.length === 0) return null;

  function open({ data }: { data: KeptDrawing }): void {
    const { drawing, save } = reopen(data);
    noteSave(drawing.id, save);
    act(openDrawing(drawing));
    setIsOpen(false);
  }

  function remove({ data }: { data: KeptDrawing }): void {
    dropSetAside(owner, data.autosave.id);
    setDrawings(readSetAside(owner));
  }

  return (
    <>
      <Button
        aria-label={counted(drawings.length, 'unsaved drawing')}
        size="xs"
        variant="ghost"
        px="1.5"
        onClick={() => setIsOpen(true)}
      >
        <History /> {drawings.length} <Span hideBelow="sm">unsaved</Span>
      </Button>
      {isOpen && (
        <Modal title="Unsaved drawings" onClose={() => setIsOpen(false)}>
          <Text color="fg.muted">
            These were replaced before they were saved. This browser keeps the last {MOST_SET_ASIDE}.
          </Text>
          <ReplicaList<{ name: string; data: KeptDrawing }>
            replicas={drawings.map((data) => ({ name: nameOf(data), data }))}
            onOpen={open}
            onDelete={remove}
          />
        </Modal>
      )}
    </>
  );
}
