import { Box, Grid } from '@chakra-ui/react';
import { Fragment, type ReactElement, type ReactNode } from 'react';

/** Names beside their values. One whose value is false is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactElement {
  return (
    <Grid
      as="dl"
      templateColumns={{ base: '6.5rem minmax(0, 1fr)', sm: '8.5rem minmax(0, 1fr)' }}
      columnGap="3"
      rowGap="2"
    >
      {Object.entries(facts).map(
        ([name, value]) =>
          value !== false && (
            <Fragment key={name}>
              <Box as="dt" color="fg.muted">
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
