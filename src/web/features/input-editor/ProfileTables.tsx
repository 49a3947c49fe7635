import { Box, Button, Flex, Spacer, Stack, Text } from '@chakra-ui/react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useAtomValue, useSetAtom, useStore } from 'jotai';
import { Plus, X } from 'lucide-react';
import { useLayoutEffect, useRef, useState, type ReactElement } from 'react';
import { EMPTY_DRAFT, type Steps } from '../../../formats/nsfsim/editing/draft';
import { addStep, rowOf, setField } from '../../../formats/nsfsim/editing/steps';
import type { JsonObject } from '../../../formats/nsfsim/normalise';
import { STEP_FIELDS } from '../../../formats/nsfsim/parameters';
import { showValue } from '../../ui/numberText';
import { draftAtom, editStepsAtom, issuesAtom, stepsAtom } from './atoms';
import { GRID_STYLE } from './gridStyle';
import { AddStepButton } from './NewStepDialog';
import { NumberGrid, OVERSCAN_ROWS, SCROLL_DEBOUNCE, type GridPlace } from './NumberGrid';
import {
  addPoint,
  clearProfiles,
  listAt,
  pointCount,
  radiiInForce,
  removePoint,
  setPoint,
  setProfiles,
  startProfiles,
} from './profileEdits';
import { fieldColumn, STEP_PARTS } from './stepColumns';
import { errorAt, issuesOfPart, StepIssueList, type StepIssue } from './stepIssues';
import { StepLead } from './StepLead';
import { givesPart } from './stepValues';
import { usePaste, type Paste } from './usePaste';

const PART = STEP_PARTS.profiles;
const COLUMNS = PART.keys.map((key) => ({ ...fieldColumn(key), help: `${key}: ${STEP_FIELDS[key].help}` }));
const SIZES = { row: 28, column: 96, lead: 28, height: 200 };
/** [px] */
const STEP_HEIGHT = 40;
const GAP = 8;
const LIST_HEIGHT = 520;

/** Every listed step, and below each that gives profiles a table of its points. */
export function ProfileTables(): ReactElement {
  const store = useStore();
  const { parameters, steps } = useAtomValue(draftAtom) ?? EMPTY_DRAFT;
  const issues = issuesOfPart(useAtomValue(issuesAtom), PART);
  const editSteps = useSetAtom(editStepsAtom);
  const [paste, pasteOutcome] = usePaste();
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing of it is passed to a memoised child
  const list = useVirtualizer({
    count: steps.length,
    getScrollElement: () => scroller.current,
    estimateSize: (row) => STEP_HEIGHT + (givesPart(steps[row], PART) ? SIZES.height + GAP : 0),
    overscan: OVERSCAN_ROWS,
    isScrollingResetDelay: SCROLL_DEBOUNCE,
  });
  useLayoutEffect(() => list.measure(), [list, steps]);

  const toggle = (all: Steps, row: number, isGiven: boolean): Steps =>
    all.with(
      row,
      isGiven ? startProfiles(all, row, parameters.external_profiles_size) : clearProfiles(all[row]),
    );

  function add(number: number): void {
    editSteps((before) => {
      const all = addStep(before, number);
      return toggle(all, rowOf(all, number), true);
    });
    requestAnimationFrame(() => list.scrollToIndex(rowOf(store.get(stepsAtom)!, number)));
  }

  return (
    <Stack gap="2">
      <Flex gap="3" align="center">
        <AddStepButton onAdd={add} />
        <Text fontSize="xs" color="fg.muted">
          A profile's first value fills its column.
        </Text>
      </Flex>
      <Box ref={scroller} css={GRID_STYLE} style={{ maxHeight: LIST_HEIGHT }} hidden={steps.length === 0}>
        <div style={{ position: 'relative', height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index: row, start }) => (
            <div key={row} style={{ position: 'absolute', top: start, left: GAP, right: GAP }}>
              <StepProfiles
                {...{ steps, row, issues, paste }}
                onToggle={(isGiven) => editSteps((all) => toggle(all, row, isGiven))}
              />
            </div>
          ))}
        </div>
      </Box>
      {pasteOutcome}
      <StepIssueList issues={issues} onShow={({ row }) => list.scrollToIndex(row)} />
    </Stack>
  );
}

interface StepProfilesProps {
  steps: Steps;
  row: number;
  issues: readonly StepIssue[];
  paste: Paste;
  onToggle(isGiven: boolean): void;
}

function StepProfiles({ steps, row, issues, paste, onToggle }: StepProfilesProps): ReactElement {
  const editSteps = useSetAtom(editStepsAtom);
  const [place, setPlace] = useState<GridPlace>({ row: 0, column: 0 });
  const step = steps[row];
  const name = `step ${showValue(step.step)}`;
  const points = pointCount(step);
  const isGiven = givesPart(step, PART);
  const active = { ...place, row: Math.max(0, Math.min(place.row, points - 1)) };
  const edit = (change: (own: JsonObject) => JsonObject): void =>
    editSteps((all) => all.with(row, change(all[row])));
  // Points that an earlier step gave become the step's own once they are to change.
  const editPoints = (change: (own: JsonObject) => JsonObject): void =>
    editSteps((all) => all.with(row, change(startProfiles(all, row, points))));

  const pasteAt = (at: number, text?: string): void =>
    void paste(
      // New points may be of any count, and the profiles must then follow.
      { columns: COLUMNS, at, rows: points, section: at > 0 ? PART.title : undefined },
      (pasted) => edit((own) => setProfiles(own, pasted)),
      text,
    );
  const chosen = COLUMNS[active.column];

  return (
    <>
      <div style={{ display: 'flex', alignItems: 'center', gap: 8, height: STEP_HEIGHT }}>
        Step
        <div style={{ display: 'flex', alignItems: 'center', width: 116, height: '100%', flexShrink: 0 }}>
          <StepLead {...{ step, row, onToggle }} part={PART} error={errorAt(issues, row, 'step')} isTabStop />
        </div>
        <span style={{ color: 'var(--chakra-colors-fg-muted)' }}>
          {isGiven ? `${points} points` : 'No profiles given'}
        </span>
        {isGiven && (
          <>
            <Spacer />
            {active.column > 0 && chosen.key in step && (
              <Button
                aria-label={`Remove ${chosen.name} at ${name}`}
                size="2xs"
                variant="ghost"
                colorPalette="gray"
                onClick={() => editSteps((all) => setField(all, row, chosen.key, undefined))}
              >
                <X /> Remove {chosen.name}
              </Button>
            )}
            <Button
              aria-label={`Add point at ${name}`}
              size="2xs"
              variant="ghost"
              colorPalette="gray"
              onClick={() => editPoints((own) => addPoint(own, active.row))}
            >
              <Plus /> Add point
            </Button>
          </>
        )}
      </div>
      {isGiven && (
        <NumberGrid
          label={`External profiles at ${name}`}
          rows={points}
          columns={COLUMNS}
          sizes={SIZES}
          active={active}
          leadHead={<Text srOnly>Remove</Text>}
          lead={(point, isTabStop) => (
            <button
              aria-label={`Remove point ${point + 1} at ${name}`}
              tabIndex={isTabStop ? 0 : -1}
              onClick={() => editPoints((own) => removePoint(own, point))}
            >
              <X size={13} />
            </button>
          )}
          cell={(point, index) => {
            const { key } = COLUMNS[index];
            return {
              label: `${key}, point ${point + 1}, at ${name}`,
              value: listAt(step, key)?.[point],
              placeholder: index === 0 ? showValue(radiiInForce(steps, row)?.[point]) : undefined,
              error: errorAt(issues, row, key, point),
            };
          }}
          onActivate={setPlace}
          onEdit={(point, index, value) =>
            (index === 0 ? editPoints : edit)((own) => setPoint(own, COLUMNS[index].key, point, value))
          }
          onPaste={pasteAt}
        />
      )}
    </>
  );
}
