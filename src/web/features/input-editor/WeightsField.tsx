import { Link, Stack, Text } from '@chakra-ui/react';
import { useAtom, useSetAtom } from 'jotai';
import { useState, type ReactElement } from 'react';
import { QLKNN_FILE, weightsAsText } from '../../../solver/qlknn';
import { solveAtom } from './atoms';
import { ChooseFiles } from './FileInput';
import { weightsAtom } from './weights';

/** Says where QLKNN's weights are published, and takes the file once. */
export function WeightsField(): ReactElement {
  const [weights, setWeights] = useAtom(weightsAtom);
  const solve = useSetAtom(solveAtom);
  const [problem, setProblem] = useState<string>();

  async function take([file]: File[]): Promise<void> {
    if (!file) return;
    try {
      // A larger file is refused by its first bytes, unread.
      setWeights(weightsAsText(new Uint8Array(await file.slice(0, QLKNN_FILE.bytes + 1).arrayBuffer())));
      setProblem(undefined);
      void solve();
    } catch (error) {
      setProblem((error as Error).message);
    }
  }
  if (weights) {
    return (
      <Text fontSize="xs" color="fg.muted">
        This browser keeps {QLKNN_FILE.name} (Google, CC BY 4.0), and sends it with each such simulation.
      </Text>
    );
  }
  return (
    <Stack gap="1" align="start" fontSize="xs">
      <Text>
        The network&apos;s weights do not come with Separatrix. Get {QLKNN_FILE.name} from{' '}
        <Link href={QLKNN_FILE.url} target="_blank" rel="noreferrer" variant="underline">
          Google DeepMind&apos;s fusion_surrogates
        </Link>
        , and choose it here, once.
      </Text>
      <ChooseFiles accept=".qlknn" onFiles={(files) => void take(files)}>
        Choose the weights
      </ChooseFiles>
      {problem && (
        <Text role="alert" color="fg.error">
          {problem}
        </Text>
      )}
    </Stack>
  );
}
