import { Button, Flex, Icon, Span } from '@chakra-ui/react';
import { useAtom, useSetAtom, useStore } from 'jotai';
import { ArrowDownWideNarrow, Check, GitCompareArrows, Link as LinkIcon, ListTree } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { UNITS } from '../../../graphs/catalogue';
import { Select } from '../../ui/Select';
import { notify } from '../../ui/toaster';
import { dialogAtom, differsFirstAtom, isComparingAtom, timeUnitAtom } from './atoms';
import { FileLabel } from './FileLabel';
import type { SelectedFile } from './files';
import { SpeedSelect } from './PlaybackControls';
import { useDiffersFirst } from './useRanking';
import { linkTo } from './useViewInAddress';

const COPIED_MS = 1000;
const QUIET_BUTTON = {
  size: 'xs',
  variant: 'ghost',
  colorPalette: 'gray',
  px: { base: '1', sm: '2.5' },
} as const;
const TIME_UNITS = [
  ['', 'Time: auto'] as const,
  ...UNITS.time.map((unit) => [unit, `Time in ${unit}`] as const),
];

function CopyLink(): ReactElement {
  const store = useStore();
  const [isCopied, setIsCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsCopied(false), COPIED_MS);
    return () => clearTimeout(timer);
  }, [isCopied]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(linkTo(store));
      setIsCopied(true);
    } catch {
      notify('info', 'The browser does not allow copying here', 'The address bar holds the same link.');
    }
  }
  return (
    <Button {...QUIET_BUTTON} onClick={() => void copy()}>
      {isCopied ? <Check aria-label="Copied" /> : <LinkIcon />}{' '}
      <Span smDown={{ srOnly: true }}>Copy link</Span>
    </Button>
  );
}

/** The files with their colours, and what applies to all cards. */
export function Toolbar({ files }: { files: readonly SelectedFile[] }): ReactElement {
  const [timeUnit, setTimeUnit] = useAtom(timeUnitAtom);
  const [isComparing, setIsComparing] = useAtom(isComparingAtom);
  const [differsFirst, setDiffersFirst] = [useDiffersFirst(files), useSetAtom(differsFirstAtom)];
  const open = useSetAtom(dialogAtom);
  return (
    <Flex align="center" columnGap="4" rowGap="1" wrap="wrap" my="-1.5">
      {files.map((file) => (
        <FileLabel key={file.id} file={file} />
      ))}
      <Flex align="center" wrap="wrap" gap="0.5" ms={{ md: 'auto' }}>
        <Select
          isQuiet
          label="Unit of time"
          value={timeUnit ?? ''}
          options={TIME_UNITS}
          onChange={(unit) => setTimeUnit(unit || null)}
        />
        <SpeedSelect />
        {files.length > 1 && (
          <Button
            {...QUIET_BUTTON}
            aria-pressed={differsFirst}
            _pressed={{ bg: 'brand.subtle', color: 'brand.fg' }}
            onClick={() => setDiffersFirst(!differsFirst)}
          >
            <Icon as={ArrowDownWideNarrow} hideBelow="sm" /> Differences first
          </Button>
        )}
        {!isComparing && (
          <Button {...QUIET_BUTTON} onClick={() => setIsComparing(true)}>
            <Icon as={GitCompareArrows} hideBelow="sm" /> Compare
          </Button>
        )}
        <Button {...QUIET_BUTTON} onClick={() => open({ kind: 'free' })}>
          <Icon as={ListTree} hideBelow="sm" /> Free graph
        </Button>
        <CopyLink />
      </Flex>
    </Flex>
  );
}
