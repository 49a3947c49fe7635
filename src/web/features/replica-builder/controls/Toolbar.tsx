import { Badge, Button, Flex, Heading, Spacer, Span, type ButtonProps } from '@chakra-ui/react';
import { isEqual, omit } from 'es-toolkit';
import { useAtomValue, useSetAtom, useStore } from 'jotai';
import {
  Atom,
  CloudDownload,
  CloudUpload,
  FileDown,
  FilePlus,
  FileUp,
  Redo2,
  Undo2,
  type LucideIcon,
} from 'lucide-react';
import { use, useState, type ReactElement } from 'react';
import { EMPTY_DRAWING } from '../../../../model/replica/drawing';
import { checkFileSize, exportDrawing, readDrawing } from '../../../../model/replica/file';
import { useUser } from '../../../api/session';
import { RefusalScope } from '../../../ui/refusals';
import { saveFile } from '../../../ui/saveFile';
import { notify, showError } from '../../../ui/toaster';
import { geqdskAmong, withShotWorker } from '../../equilibria';
import { DropTarget } from '../../files';
import { editorPart, restingDrawingAtom, useAct } from '../atoms';
import { setLimiter } from '../editor/commands';
import { canRedo, canUndo, redo, undo } from '../editor/history';
import { OpenTwinMenu } from '../physics';
import { choosePictureAtom } from '../storage/background';
import { LoadDialog, SaveDialog } from '../storage/CloudDialogs';
import { noteSaveAtom, openAtom } from '../storage/saves';
import { UnsavedDrawings } from '../storage/UnsavedDrawings';
import { FileButton } from '../../../ui/FileButton';
import { COMMAND_KEY, IconAction } from '../../../ui/IconAction';

const EXPORT_NAME = 'replica-builder-export.json';
const isNewAtom = editorPart(({ drawing }) => isEqual(omit(drawing, ['id']), EMPTY_DRAWING));
const canUndoAtom = editorPart(canUndo);
const canRedoAtom = editorPart(canRedo);

function HistoryButtons(): ReactElement {
  const act = useAct();
  return (
    <Flex>
      <IconAction
        label="Undo"
        icon={Undo2}
        shortcut={`${COMMAND_KEY} Z`}
        disabled={!useAtomValue(canUndoAtom)}
        onClick={() => act(undo)}
      />
      <IconAction
        label="Redo"
        icon={Redo2}
        shortcut={`${COMMAND_KEY} Shift Z`}
        disabled={!useAtomValue(canRedoAtom)}
        onClick={() => act(redo)}
      />
    </Flex>
  );
}

/** Narrow screens show one word, and phones put it under the icon. */
function labelled(label: string, Icon: LucideIcon, word = label.split(' ')[0]): ButtonProps {
  const children = (
    <>
      <Icon />
      <Span hideFrom="xl">{word}</Span>
      <Span hideBelow="xl">{label}</Span>
    </>
  );
  return {
    'aria-label': label,
    title: label,
    size: 'xs',
    variant: 'outline',
    colorPalette: 'gray',
    bg: 'bg.panel',
    smDown: { flex: '1', flexDirection: 'column', gap: '0', h: '11', px: '0', fontSize: '2xs' },
    children,
  };
}

export function Toolbar(): ReactElement {
  const store = useStore();
  const act = useAct();
  const open = useSetAtom(openAtom);
  const { isBlocking } = use(RefusalScope)!;
  const choosePicture = useSetAtom(choosePictureAtom);
  const isNew = useAtomValue(isNewAtom);
  const [dialog, setDialog] = useState<'load' | 'save'>();
  const cloudOnly = useUser() ? {} : { disabled: true, title: 'Log in to keep replicas in the cloud.' };
  const openTwin = labelled('Open twin', Atom, 'Twin');

  async function importFile(file: File): Promise<void> {
    try {
      if ((await geqdskAmong([file])).length > 0) {
        const limiter = await withShotWorker('Reading G-EQDSK…', (api) => api.limiter(file));
        return limiter && act(setLimiter(limiter));
      }
      checkFileSize(file.size);
      open(readDrawing(new Uint8Array(await file.arrayBuffer())));
    } catch (error) {
      notify('error', `Could not import ${file.name}`, (error as Error).message);
    }
  }

  function takeDropped([file]: File[]): void {
    if (file?.type.startsWith('image/')) choosePicture(file).catch(showError);
    else if (file) void importFile(file);
  }

  function exportFile(): void {
    const drawing = store.get(restingDrawingAtom);
    saveFile(new Blob([JSON.stringify(exportDrawing(drawing))], { type: 'application/json' }), EXPORT_NAME);
    store.set(noteSaveAtom, drawing.id, { drawing });
  }

  return (
    <Flex align="center" gap="2" wrap="wrap">
      <Heading as="h1" size="xl">
        Replica Builder
      </Heading>
      <Badge>Beta</Badge>
      <Spacer />
      <UnsavedDrawings />
      <HistoryButtons />
      <Flex gap="1.5" w={{ base: 'full', sm: 'auto' }}>
        <Button {...labelled('New Replica', FilePlus)} disabled={isNew} onClick={() => open(EMPTY_DRAWING)} />
        <OpenTwinMenu button={openTwin} onOpen={open} fallback={<Button {...openTwin} disabled />} />
        <Button
          {...labelled('Load from cloud', CloudDownload)}
          {...cloudOnly}
          onClick={() => setDialog('load')}
        />
        <Button
          {...labelled('Save to cloud', CloudUpload)}
          disabled={isBlocking}
          {...cloudOnly}
          onClick={() => setDialog('save')}
        />
        <FileButton {...labelled('Import from file', FileUp)} onFile={(file) => void importFile(file)} />
        <Button {...labelled('Export to file', FileDown)} disabled={isBlocking} onClick={exportFile} />
      </Flex>
      <DropTarget
        label="Drop a replica, a G-EQDSK file for its limiter, or an image to trace"
        onFiles={takeDropped}
      />
      {dialog === 'load' && <LoadDialog onClose={() => setDialog(undefined)} />}
      {dialog === 'save' && <SaveDialog onClose={() => setDialog(undefined)} />}
    </Flex>
  );
}
