import { useSetAtom } from 'jotai';
import { Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { setField } from '../../../formats/nsfsim/editing/steps';
import type { JsonObject } from '../../../formats/nsfsim/normalise';
import { showValue } from '../../ui/numberText';
import { editStepsAtom } from './atoms';
import { GridCell } from './GridCell';
import type { StepPart } from './stepColumns';
import { sortSteps } from './stepEdits';
import { givesPart } from './stepValues';

/** One element for all rows, which React then need not render again. */
const REMOVE_ICON = <Trash2 size={13} />;

interface StepLeadProps {
  step: JsonObject;
  row: number;
  part: StepPart;
  error: string | undefined;
  isTabStop: boolean;
  onToggle(isGiven: boolean): void;
  onPaste?(text: string): void;
}

/** A step's number, whether it gives this part or leaves it null, and its removal. */
export function StepLead({
  step,
  row,
  part,
  error,
  isTabStop,
  onToggle,
  onPaste,
}: StepLeadProps): ReactElement {
  const editSteps = useSetAtom(editStepsAtom);
  const name = `step ${showValue(step.step)}`;
  const tabIndex = isTabStop ? 0 : -1;
  const isGiven = givesPart(step, part);
  return (
    <>
      <GridCell
        {...{ error, isTabStop, onPaste }}
        label={`Step number in row ${row + 1}`}
        value={step.step}
        place={`${row},-1`}
        waits
        onEdit={(value) => editSteps((steps) => sortSteps(setField(steps, row, 'step', value ?? '')))}
      />
      <input
        type="checkbox"
        aria-label={`${part.title} given at ${name}`}
        title={
          isGiven
            ? 'Given here. Untick to interpolate instead.'
            : 'Null, so interpolated. Tick to give values.'
        }
        checked={isGiven}
        tabIndex={tabIndex}
        onChange={({ target }) => onToggle(target.checked)}
      />
      <button
        aria-label={`Remove ${name}`}
        title="Remove this step from every table"
        tabIndex={tabIndex}
        onClick={() => editSteps((steps) => steps.toSpliced(row, 1))}
      >
        {REMOVE_ICON}
      </button>
    </>
  );
}
