import type { CSSProperties, ReactElement } from 'react';

const CUT_AT_START: CSSProperties = {
  flex: '1 1 auto',
  overflow: 'hidden',
  whiteSpace: 'nowrap',
  textOverflow: 'ellipsis',
  direction: 'rtl',
  textAlign: 'left',
};

/** Without room for all of it, it keeps its end, where numbered signals and runs differ. */
export function SeriesName({ name }: { name: string }): ReactElement {
  return (
    <span style={CUT_AT_START}>
      <bdi>{name}</bdi>
    </span>
  );
}
