import { useAtomValue, useSetAtom } from 'jotai';
import type { ReactElement } from 'react';
import { controllerOf, withController } from '../../../formats/nsfsim/controllerSettings';
import type { Machine } from '../../../model/machine';
import { SavedControllers } from '../controllers';
import { issuesAtom, parametersAtom, setParametersAtom } from './atoms';

/** Exchanges the draft's control system with the workspace's saved ones. */
export function DraftController({ machine }: { machine: Machine }): ReactElement {
  const parameters = useAtomValue(parametersAtom) ?? {};
  const setParameters = useSetAtom(setParametersAtom);
  return (
    <SavedControllers
      twin={machine.key}
      settings={controllerOf(parameters)}
      isValid={useAtomValue(issuesAtom).length === 0}
      onPick={(settings) => setParameters(withController(parameters, settings))}
    />
  );
}
