import { Box, Grid, Span, Text } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import type { MappingEntry } from '../../../graphs/mapping';
import type { GraphVariable } from '../../../graphs/template';
import { spelledAs } from '../../../graphs/unitChoices';
import type { Source } from '../../../model/files/source';
import { SourcePicker } from './SourcePicker';
import { summaryOf } from './sourceText';
import { UnitChoice } from './UnitChoice';

interface VariableRowProps {
  variable: GraphVariable;
  entry: MappingEntry | undefined;
  /** The entry's source, if it is listed. */
  source: Source | undefined;
  offered: readonly Source[];
  isOptional: boolean;
  disabled: boolean;
  /** What the user should check. */
  remark: ReactNode;
  onSource(source: Source | null): void;
  onUnit(unit: string | null): void;
}

/** On a phone the name and the source each take a whole line, and the unit shares one with the summary. */
export const WHOLE_LINE = { base: '1 / -1', md: 'auto' };
export const ROW_COLUMNS = { base: '8.5rem minmax(0, 1fr)', md: '8.5rem minmax(0, 1fr) 8.5rem' };

export function VariableRow({
  variable,
  entry,
  source,
  offered,
  isOptional,
  disabled,
  remark,
  onSource,
  onUnit,
}: VariableRowProps): ReactElement {
  const { parameter, units } = variable;
  const own = spelledAs(source?.unit ?? null, units);
  const overrules = source?.unit && entry?.source_unit && entry.source_unit !== own;
  return (
    <Grid templateColumns={ROW_COLUMNS} columnGap="2" rowGap="1" alignItems="center">
      <Box gridColumn={WHOLE_LINE} fontWeight="medium" lineHeight="1.2">
        {parameter}{' '}
        <Span display={{ md: 'block' }} fontSize="xs" fontWeight="normal" color="fg.muted">
          {variable.dimension}D{isOptional && ', optional'}
        </Span>
      </Box>
      <Box gridColumn={WHOLE_LINE}>
        <SourcePicker
          label={`Source of ${parameter}`}
          sources={offered}
          value={entry?.source ?? null}
          disabled={disabled}
          onChange={onSource}
        />
      </Box>
      <UnitChoice
        label={`Unit of ${parameter}`}
        value={entry?.source_unit ?? (units.length === 1 && !source?.is_special ? units[0] : null)}
        units={own ? [...units, own] : units}
        disabled={disabled || !entry || source?.is_special}
        onChange={onUnit}
      />
      {source && summaryOf(source) && (
        <Text gridColumn={{ md: '2 / -1' }} fontSize="xs" color="fg.muted" overflowWrap="anywhere">
          {summaryOf(source)}
          {overrules && (
            <Span color="fg.error">
              {' '}
              The file says {source.unit}, but its numbers will be read as {entry.source_unit}.
            </Span>
          )}
        </Text>
      )}
      {remark && (
        <Text
          role="status"
          gridColumn={{ base: '1 / -1', md: '2 / -1' }}
          fontSize="xs"
          color="orange.fg"
          overflowWrap="anywhere"
        >
          {remark}
        </Text>
      )}
    </Grid>
  );
}
