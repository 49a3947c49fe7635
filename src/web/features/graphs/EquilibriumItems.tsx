// What the menu of the flux map offers for each file.
import { useQuery } from '@tanstack/react-query';
import { useSetAtom } from 'jotai';
import { CirclePlay, FileDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { downloadGeqdsk, isOutside } from '../graph-data';
import { runOfFileQuery } from '../simulation-requests';
import { useWorkspace } from '../workspaces';
import { dialogAtom } from './atoms';
import type { SelectedFile } from './files';
import { MenuItem } from './MenuItem';
import type { CardFacts } from './useCardFacts';

function FileItems({
  file,
  isNamed,
  time,
  disabled,
}: {
  file: SelectedFile;
  isNamed: boolean;
  time: number;
  disabled: boolean;
}): ReactElement {
  const workspaceId = useWorkspace().id;
  const setDialog = useSetAtom(dialogAtom);
  const isRun = Boolean(useQuery(runOfFileQuery(workspaceId, file.id)).data);
  const named = (label: string, word = 'of'): string => (isNamed ? `${label} ${word} ${file.label}` : label);
  return (
    <>
      <MenuItem
        icon={FileDown}
        label={named('Download G-EQDSK')}
        disabled={disabled}
        onClick={() => void downloadGeqdsk(workspaceId, file, time)}
      />
      {isRun && (
        <MenuItem
          icon={FileDown}
          label={named('Export the whole run')}
          onClick={() => setDialog({ kind: 'export', file })}
        />
      )}
      <MenuItem
        icon={CirclePlay}
        label={named('Simulate from here', 'in')}
        disabled={disabled}
        onClick={() => setDialog({ kind: 'simulate', file, time })}
      />
    </>
  );
}

export function EquilibriumItems({
  described,
  time,
  disabled,
}: Pick<CardFacts, 'described'> & {
  time: number | undefined;
  disabled: boolean | undefined;
}): ReactElement[] {
  const mapped = described.filter(({ description }) => description);
  return mapped.map(({ file, description }) => (
    <FileItems
      key={file.id}
      file={file}
      isNamed={mapped.length > 1}
      time={time ?? 0}
      disabled={disabled || isOutside(description!, { time })}
    />
  ));
}
