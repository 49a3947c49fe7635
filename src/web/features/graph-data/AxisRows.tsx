import { Grid, Input, Span, Text } from '@chakra-ui/react';
import { Fragment, useMemo, type ReactElement } from 'react';
import type { FreeAxis, FreeGraph } from '../../../graphs/freeGraph';
import { SPECIAL_SOURCES } from '../../../graphs/mappingRules';
import { CATALOGUE_UNITS, unitsLike } from '../../../graphs/unitChoices';
import { INDEX_SOURCE, SAMPLING_SOURCE, type Source, type SourceDetails } from '../../../model/files/source';
import { counted } from '../../ui/format';
import { Select } from '../../ui/Select';
import { useTypedNumber } from '../../ui/useTypedNumber';
import { withRole, type FreeRole } from './freeDraft';
import { SourcePicker } from './SourcePicker';
import { NATURAL_ORDER } from './sourceText';
import { UnitChoice } from './UnitChoice';

interface AxisRowsProps {
  graph: FreeGraph;
  details: SourceDetails;
  sources: readonly Source[];
  onChange(graph: FreeGraph): void;
}

const ROLES: [FreeRole, string][] = [
  ['x', 'X axis'],
  ['y', 'Y axis of a map'],
  ['frame', 'Slider'],
  ['trace', 'One line each'],
  ['fixed', 'One index'],
];

/** A stated unit can be converted. Where the file states none, the choice says what it is. */
export const unitsFor = (stated: string | null): { units: string[]; none?: string } =>
  stated === null ? { units: CATALOGUE_UNITS, none: 'Unknown unit' } : { units: unitsLike(stated) };

interface SettingProps {
  name: string;
  axis: FreeAxis;
  length: number;
  hint: SourceDetails['axes'][number];
  sources: readonly Source[];
  onChange(axis: FreeAxis): void;
}

function IndexSetting({ name, length, index, onChange }: SettingProps & { index: number }): ReactElement {
  const label = `Index of ${name}`;
  const { input, complaint } = useTypedNumber({
    label,
    value: index,
    isInteger: true,
    least: 0,
    most: length - 1,
    step: 1,
    show: String,
    onChange: (typed) => onChange({ role: 'fixed', index: typed }),
  });
  return (
    <>
      <Input size="sm" aria-label={label} aria-invalid={complaint !== undefined} {...input} />
      <Text color="fg.muted">of 0 to {length - 1}</Text>
      {complaint && (
        <Text role="alert" gridColumn="1 / -1" fontSize="xs" color="fg.error">
          {label}: {complaint}
        </Text>
      )}
    </>
  );
}

function Setting(props: SettingProps): ReactElement {
  const { name, axis, length, hint, sources, onChange } = props;
  // Those of the axis's length come first.
  const offered = useMemo(() => {
    const misfit = ({ shape }: Source): number => Number(!shape.includes(length));
    const special = SPECIAL_SOURCES.filter(({ path }) => path === INDEX_SOURCE || path === hint?.source);
    const datasets = sources.filter(
      (source) => !source.problem && (source.dimension === 1 || (source.dimension <= 2 && !misfit(source))),
    );
    datasets.sort(
      (one, other) =>
        misfit(one) - misfit(other) ||
        one.dimension - other.dimension ||
        NATURAL_ORDER.compare(one.path, other.path),
    );
    return [...special, ...datasets];
  }, [sources, length, hint]);

  if (axis.role === 'trace')
    return (
      <Text gridColumn="span 2" color="fg.muted">
        {length.toLocaleString()} lines
      </Text>
    );
  if (axis.role === 'fixed') return <IndexSetting {...props} index={axis.index} />;
  const stated =
    axis.source === hint?.source
      ? hint.unit
      : (offered.find(({ path }) => path === axis.source)?.unit ?? null);
  return (
    <>
      <SourcePicker
        label={`Coordinate of ${name}`}
        sources={offered}
        value={axis.source}
        onChange={(source) =>
          onChange({ ...axis, source: source?.path ?? INDEX_SOURCE, unit: source?.unit ?? null })
        }
      />
      <UnitChoice
        label={`Unit of ${name}`}
        value={axis.unit}
        {...unitsFor(stated)}
        {...(axis.source === SAMPLING_SOURCE && { units: unitsLike('s') })}
        {...(axis.source === INDEX_SOURCE && { none: 'No unit', disabled: true })}
        onChange={(unit) => onChange({ ...axis, unit })}
      />
    </>
  );
}

/** What each axis of the chosen dataset is drawn as, and against what. */
export function AxisRows({ graph, details, sources, onChange }: AxisRowsProps): ReactElement {
  const shown = graph.axes.flatMap(({ role }, i) => (details.shape[i] > 1 || role !== 'fixed' ? [i] : []));
  return (
    <Grid
      templateColumns={{ base: 'minmax(0, 1fr) 9.5rem', md: '6.5rem 9.5rem minmax(0, 1fr) 8.5rem' }}
      gap="2"
      alignItems="center"
    >
      {shown.map((i) => (
        <Fragment key={i}>
          <Text fontWeight="medium" lineHeight="1.2">
            Axis {i}{' '}
            <Span display="block" fontSize="xs" fontWeight="normal" color="fg.muted">
              {counted(details.shape[i], 'value')}
            </Span>
          </Text>
          <Select
            label={`Use of axis ${i}`}
            value={graph.axes[i].role}
            options={shown.length > 1 ? ROLES : ROLES.slice(0, 1)}
            onChange={(role) => onChange(withRole(graph, i, role as FreeRole, details.axes))}
          />
          <Setting
            name={`axis ${i}`}
            axis={graph.axes[i]}
            length={details.shape[i]}
            hint={details.axes[i]}
            sources={sources}
            onChange={(axis) => onChange({ ...graph, axes: graph.axes.with(i, axis) })}
          />
        </Fragment>
      ))}
    </Grid>
  );
}
