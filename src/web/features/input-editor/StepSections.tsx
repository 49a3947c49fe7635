import { Button, Menu, Portal, Text } from '@chakra-ui/react';
import { atom, useAtomValue, useSetAtom } from 'jotai';
import { ChevronDown, Flame, X } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { heaterName } from '../../../formats/nsfsim/editing/fieldNames';
import { HEATER_KEYS, type HeaterKey } from '../../../formats/nsfsim/input';
import type { Machine } from '../../../model/machine';
import { editStepsAtom, parametersAtom, stepsAtom } from './atoms';
import { FitShapeButton } from './FitShapeDialog';
import { AVERAGE_COLUMNS, heaterColumns, keysInUse, signalColumns, STEP_PARTS } from './stepColumns';
import { addHeater, removeEverywhere } from './stepEdits';
import { StepTable } from './StepTable';

const controlModeAtom = atom((get) => get(parametersAtom)?.control_mode);
/** As one text, so that it stays equal through edits of values. */
const heatersAtom = atom((get) => keysInUse(get(stepsAtom) ?? [], HEATER_KEYS).join());

export function SignalsTable({ machine }: { machine: Machine }): ReactElement {
  const controlMode = useAtomValue(controlModeAtom);
  const columns = useMemo(() => signalColumns(machine, controlMode), [machine, controlMode]);
  return (
    <StepTable
      {...{ machine, columns }}
      part={STEP_PARTS.signals}
      actions={() => <FitShapeButton machine={machine} />}
    />
  );
}

export function HeatingTable({ machine }: { machine: Machine }): ReactElement {
  const heaters = useAtomValue(heatersAtom);
  const editSteps = useSetAtom(editStepsAtom);
  const used = useMemo(() => (heaters ? (heaters.split(',') as HeaterKey[]) : []), [heaters]);
  const columns = useMemo(() => heaterColumns(used), [used]);
  const others = useMemo(
    () => heaterColumns(HEATER_KEYS).filter(({ key }) => !used.includes(key as HeaterKey)),
    [used],
  );
  const adder = (
    <Menu.Root
      size="sm"
      lazyMount
      unmountOnExit
      onSelect={({ value }) => editSteps((all) => addHeater(all, value as HeaterKey, machine))}
    >
      <Menu.Trigger asChild>
        <Button size="2xs" variant="outline" colorPalette="gray">
          <Flame /> Add heater <ChevronDown />
        </Button>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content display="grid" gridAutoFlow="column" gridTemplateRows="repeat(10, auto)">
            {HEATER_KEYS.map((key) => (
              <Menu.Item key={key} value={key} disabled={used.includes(key)}>
                {heaterName(key)} <Menu.ItemCommand>{key}</Menu.ItemCommand>
              </Menu.Item>
            ))}
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
  return (
    <StepTable
      {...{ machine, columns }}
      others={others}
      part={STEP_PARTS.heating}
      actions={(chosen) => (
        <>
          {adder}
          {chosen ? (
            <Button
              size="2xs"
              variant="ghost"
              colorPalette="gray"
              onClick={() => editSteps((all) => removeEverywhere(all, chosen.key))}
            >
              <X /> Remove {chosen.title}
            </Button>
          ) : (
            <Text fontSize="xs" color="fg.muted" ms="1">
              Only its own current heats the plasma.
            </Text>
          )}
        </>
      )}
    />
  );
}

export function AveragesTable({ machine }: { machine: Machine }): ReactElement {
  return <StepTable machine={machine} part={STEP_PARTS.averages} columns={AVERAGE_COLUMNS} />;
}
