import { Button, Flex, Spacer, Stack, Text } from '@chakra-ui/react';
import { minIndex } from 'd3-array';
import { useAtomValue, useSetAtom, useStore } from 'jotai';
import { ClipboardPaste } from 'lucide-react';
import { useDeferredValue, useEffect, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { EMPTY_DRAFT, type Steps } from '../../../formats/nsfsim/editing/draft';
import { addStep, inForce, rowOf } from '../../../formats/nsfsim/editing/steps';
import { isUsed, STEP_FIELDS } from '../../../formats/nsfsim/parameters';
import type { Machine } from '../../../model/machine';
import { counted } from '../../ui/format';
import { Hint } from '../../ui/Hint';
import { showNumber, showValue } from '../../ui/numberText';
import { markedCoilAtom } from '../preview';
import { draftAtom, editStepsAtom, issuesAtom, stepsAtom } from './atoms';
import { AddStepButton } from './NewStepDialog';
import { NumberGrid, type GridPlace } from './NumberGrid';
import type { StepColumn, StepPart } from './stepColumns';
import { setBlock, setCell, setPart } from './stepEdits';
import { errorAt, issuesOfPart, StepIssueList } from './stepIssues';
import { StepLead } from './StepLead';
import { cellValue, waveformOf } from './stepValues';
import { usePaste } from './usePaste';
import { WaveformPlot } from './WaveformPlot';

const SIZES = { row: 40, column: 104, lead: 116, height: 296 };

interface StepTableProps {
  machine: Machine;
  part: StepPart;
  columns: readonly StepColumn[];
  /** Columns that are not on show, and that a pasted heading may add. */
  others?: readonly StepColumn[];
  /** Buttons beside "Add step", which may act on the column that is chosen. */
  actions?(chosen: StepColumn | undefined): ReactNode;
}

/** One part of every listed step, as a table and as a plot of the chosen column. */
export function StepTable({ machine, part, columns, others, actions }: StepTableProps): ReactElement {
  const store = useStore();
  const { parameters, steps } = useAtomValue(draftAtom) ?? EMPTY_DRAFT;
  const issues = issuesOfPart(useAtomValue(issuesAtom), part);
  const editSteps = useSetAtom(editStepsAtom);
  const [place, setPlace] = useState<GridPlace>({ row: 0, column: 0 });
  const [paste, pasteOutcome] = usePaste();
  const active = {
    row: Math.max(0, Math.min(place.row, steps.length - 1)),
    column: Math.min(place.column, columns.length - 1),
  };
  const chosen: StepColumn | undefined = columns[Math.max(0, active.column)];
  // The plot goes through every step, so it follows an edit in a task of its own.
  const plotted = useDeferredValue(steps);
  const waveform = useMemo(() => chosen && waveformOf(plotted, chosen), [plotted, chosen]);
  const field = chosen && STEP_FIELDS[chosen.key];

  // The coil being worked on stands out in the cross-section.
  const [hasFocus, setHasFocus] = useState(false);
  const coil = hasFocus && chosen?.key === 'signals' ? chosen.item!.index : null;
  useEffect(() => {
    if (coil === null) return;
    store.set(markedCoilAtom, coil);
    return () => store.set(markedCoilAtom, null);
  }, [store, coil]);

  const toggle = (all: Steps, row: number, isGiven: boolean): Steps =>
    setPart(all, row, part, isGiven, machine.coils.length);

  function add(number: number, value?: number): void {
    editSteps((before) => {
      const all = addStep(before, number);
      const row = rowOf(all, number);
      return chosen && value !== undefined ? setCell(all, row, chosen, value) : toggle(all, row, true);
    });
    setPlace({ ...active, row: rowOf(store.get(stepsAtom)!, number) });
  }

  function pasteAt(at: number, text?: string): void {
    const target = { columns, others, at, hasSteps: true, rows: steps.length, section: part.title };
    void paste(
      target,
      (pasted) => {
        editSteps((all) => setBlock(all, pasted));
        const covered = new Set<unknown>(pasted.steps);
        const kept = steps.filter(
          (step) => !covered.has(step.step) && pasted.columns.some(({ key }) => key in step),
        );
        if (pasted.steps && kept.length > 0)
          return `The values of ${counted(kept.length, 'other step')} stay.`;
      },
      text,
    );
  }

  return (
    <Stack
      gap="2"
      onFocus={({ target }) => setHasFocus(target.closest('[role=table]') !== null)}
      onBlur={() => setHasFocus(false)}
    >
      <Flex gap="1.5" align="center" wrap="wrap">
        <AddStepButton onAdd={add} />
        <Hint text="From the clipboard: a column of step numbers, and columns of values. Headings may name them.">
          <Button size="2xs" variant="outline" colorPalette="gray" onClick={() => pasteAt(-1)}>
            <ClipboardPaste /> Paste table
          </Button>
        </Hint>
        {actions?.(chosen)}
        <Spacer />
        <Text fontSize="xs" color="fg.muted">
          {counted(steps.length, 'listed step')}
        </Text>
      </Flex>
      {chosen && waveform && steps.length > 0 && (
        <>
          <WaveformPlot
            column={chosen}
            waveform={waveform}
            lastStep={typeof parameters.steps_num === 'number' ? parameters.steps_num - 1 : 0}
            activeRow={active.row}
            onDrag={(row, value, gesture) => editSteps((all) => setCell(all, row, chosen, value), gesture)}
            onShowRow={(row) => setPlace({ ...active, row })}
            onShowStep={(at) =>
              setPlace({
                ...active,
                row: Math.max(
                  0,
                  minIndex(steps, ({ step }) => Math.abs(Number(step) - at)),
                ),
              })
            }
            onAdd={add}
          />
          <NumberGrid
            label={part.title}
            rows={steps.length}
            columns={columns.map((column) => ({
              ...column,
              help: `${column.key}: ${STEP_FIELDS[column.key].help}`,
            }))}
            sizes={SIZES}
            active={active}
            leadHead={
              <>
                <span style={{ flex: 1, textAlign: 'end', fontWeight: 500 }}>Step</span>
                <button
                  aria-label="Paste step numbers"
                  title="Add the steps on the clipboard, with any values beside them"
                  onClick={() => pasteAt(-1)}
                >
                  <ClipboardPaste size={13} />
                </button>
                <span style={{ width: 48, paddingLeft: 2, fontWeight: 500 }}>Given</span>
              </>
            }
            lead={(row, isTabStop) => (
              <StepLead
                {...{ row, part, isTabStop }}
                step={steps[row]}
                error={errorAt(issues, row, 'step')}
                onToggle={(isGiven) => editSteps((all) => toggle(all, row, isGiven))}
                onPaste={(text) => pasteAt(-1, text)}
              />
            )}
            cell={(row, index) => {
              const [step, column] = [steps[row], columns[index]];
              const value = cellValue(step, column);
              const between =
                value === undefined
                  ? inForce(steps, column.key, step.step)?.[column.item?.index ?? 0]
                  : undefined;
              return {
                label: `${column.name} at step ${showValue(step.step)}`,
                value,
                placeholder: Number.isNaN(between) ? '' : showNumber(between),
                error: errorAt(issues, row, column.key, column.item?.index),
              };
            }}
            onActivate={setPlace}
            onEdit={(row, index, value) => editSteps((all) => setCell(all, row, columns[index], value))}
            onPaste={pasteAt}
          />
        </>
      )}
      {pasteOutcome}
      <StepIssueList
        issues={issues}
        onShow={({ row, key, index = 0 }) =>
          setPlace({
            row,
            column:
              Math.max(
                0,
                columns.findIndex((each) => each.key === key),
              ) + index,
          })
        }
      />
      {field && !isUsed(field, parameters) && (
        <Text
          fontSize="xs"
          color="fg.warning"
        >{`${chosen.key} has an effect only with ${field.usedWith?.text}.`}</Text>
      )}
    </Stack>
  );
}
