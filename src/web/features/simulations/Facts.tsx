import { Box, Grid } from '@chakra-ui/react';
import { Fragment, type ReactElement, type ReactNode } from 'react';

interface FactsProps {
  /** One whose value is false is left out. */
  facts: Record<string, ReactNode>;
  /** The values are paragraphs, which need a phone's whole width. */
  areLong?: boolean;
}

/** Names beside their values. */
export function Facts({ facts, areLong }: FactsProps): ReactElement {
  return (
    <Grid
      as="dl"
      templateColumns={{
        base: areLong ? 'minmax(0, 1fr)' : '7rem minmax(0, 1fr)',
        sm: '8.5rem minmax(0, 1fr)',
      }}
      columnGap="3"
      rowGap="2"
    >
      {Object.entries(facts).map(
        ([name, value]) =>
          value !== false && (
            <Fragment key={name}>
              <Box as="dt" color="fg.muted" mb={areLong ? { base: '-2', sm: '0' } : undefined}>
                {name}
              </Box>
              <Box as="dd" overflowWrap="anywhere">
                {value}
              </Box>
            </Fragment>
          ),
      )}
    </Grid>
  );
}
