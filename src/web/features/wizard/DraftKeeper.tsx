import { Text } from '@chakra-ui/react';
import { atom, useAtomValue, useStore } from 'jotai';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { checkAtom, editorTabAtom, isCheckedAtom, jsonProblemAtom, typedJsonAtom } from '../input-editor';
import { isFinishedAtom, parentIdAtom, selectionAtom, stageAtom } from './atoms';
import { saveDraft, type DraftOwner, type SavedDraft } from './savedDraft';

const unparsedAtom = atom((get) => get(jsonProblemAtom) && get(typedJsonAtom));

const recordAtom = atom((get): SavedDraft | null => {
  const check = get(isFinishedAtom) ? null : get(checkAtom);
  return (
    check && {
      version: 1,
      selection: get(selectionAtom) as SavedDraft['selection'],
      stage: get(stageAtom),
      parentId: get(parentIdAtom),
      origin: check.draft.origin,
      json: check.json,
      tab: get(editorTabAtom),
      unparsed: get(unparsedAtom)?.toString(),
    }
  );
});
const isSettledAtom = atom(
  (get) => get(isCheckedAtom) && (!get(typedJsonAtom) || get(jsonProblemAtom) !== null),
);

/** Saves the draft after every change, and says whether it has. */
export function DraftKeeper({ owner }: { owner: DraftOwner }): ReactElement | null {
  const store = useStore();
  const record = useAtomValue(recordAtom);
  const isSettled = useAtomValue(isSettledAtom);
  const [written, setWritten] = useState<{ record: SavedDraft; isKept: boolean }>();
  const queue = useRef(Promise.resolve());

  useEffect(() => {
    if (!record) return;
    queue.current = queue.current.then(async () => {
      if (store.get(recordAtom) !== record) return;
      const isKept = await saveDraft(owner, record).then(
        () => true,
        () => false,
      );
      setWritten({ record, isKept });
    });
  }, [store, owner, record]);

  if (!record) return null;
  const hasFailed = written?.isKept === false;
  return (
    <Text
      fontSize="xs"
      color={hasFailed ? 'fg.error' : 'fg.muted'}
      whiteSpace="nowrap"
      hideBelow={hasFailed ? undefined : 'xl'}
    >
      {hasFailed
        ? 'This browser cannot keep the draft'
        : isSettled && written?.record === record
          ? 'Draft saved'
          : 'Saving…'}
    </Text>
  );
}
