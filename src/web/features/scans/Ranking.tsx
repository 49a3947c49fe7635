import { Box, Grid, Text } from '@chakra-ui/react';
import { Fragment, type ReactElement } from 'react';
import type { Influence } from '../../../design/scan/analysis';
import { CardNotice } from '../plots';

const TRENDS: Record<number, string> = { 1: 'raises it', 0: 'mixed', [-1]: 'lowers it' };
/** Below this share, a trend is noise. */
const SLIGHT = 0.005;

export function Ranking({ influences }: { influences: readonly Influence[] }): ReactElement {
  if (influences.length === 0) return <CardNotice>No two runs differ in this result yet.</CardNotice>;
  return (
    <Box position="absolute" inset="0" px="3" pb="2" overflowY="auto" tabIndex={0} fontSize="xs">
      <Grid templateColumns="minmax(0, 1fr) auto" columnGap="3" pt="1">
        {influences.map(({ key, share, trend }) => (
          <Fragment key={key}>
            <Text fontFamily="mono" truncate title={key}>
              {key}
            </Text>
            <Text color="fg.muted" fontVariantNumeric="tabular-nums" textAlign="end">
              {share > SLIGHT && `${TRENDS[trend]}, `}
              {Math.round(100 * share)} %
            </Text>
            <Box gridColumn="1 / -1" h="2" mt="0.5" mb="2.5" bg="bg.muted" rounded="full">
              <Box h="full" bg="brand.solid" rounded="full" style={{ width: `${100 * share}%` }} />
            </Box>
          </Fragment>
        ))}
      </Grid>
      <Text color="fg.muted">
        Each bar estimates the share of the result&apos;s variance that the key accounts for by itself, among
        the runs that have a result. The rest comes from keys acting together.
      </Text>
    </Box>
  );
}
