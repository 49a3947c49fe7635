import { Text } from '@chakra-ui/react';
import { atom, useAtomValue } from 'jotai';
import type { ReactElement } from 'react';
import { isCheckedAtom, jsonProblemAtom, typedJsonAtom } from '../input-editor';
import { recordAtom, writtenAtom } from './keeping';

const isSettledAtom = atom(
  (get) => get(isCheckedAtom) && (!get(typedJsonAtom) || get(jsonProblemAtom) !== null),
);

/** Says whether the draft has been saved. */
export function DraftStatus(): ReactElement | null {
  const record = useAtomValue(recordAtom);
  const isSettled = useAtomValue(isSettledAtom);
  const written = useAtomValue(writtenAtom);
  if (!record) return null;
  const hasFailed = written !== null && written.id === undefined;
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
