import { Field, Flex } from '@chakra-ui/react';
import { useSetAtom } from 'jotai';
import { memo, useId, type ReactElement } from 'react';
import { PARAMETERS, type ParameterKey } from '../../../formats/nsfsim/parameters';
import type { Machine } from '../../../model/machine';
import { Hint } from '../../ui/Hint';
import { NumberField } from '../../ui/NumberField';
import { ChoiceSelect, CoilPicker, setParametersAtom } from '../input-editor';

interface ParameterFieldProps {
  name: ParameterKey;
  label: string;
  value: unknown;
  machine: Machine;
  /** Whether the chosen modes use it. */
  used: boolean;
  error?: string;
}

/** The control that suits a parameter's kind, with its unit and help from the parameter table. */
export const ParameterField = memo(function ParameterField(props: ParameterFieldProps): ReactElement {
  const { name, label, value, machine, used, error } = props;
  const { kind, unit, help, choices = {}, usedWith } = PARAMETERS[name];
  const id = useId();
  const setParameters = useSetAtom(setParametersAtom);
  const onChange = (next: unknown): void => setParameters({ [name]: next });
  const hint = `${name}: ${help}${used ? '' : `\nUsed only with ${usedWith?.text}.`}`;

  if (kind === 'number' || kind === 'integer') {
    return (
      <NumberField
        {...{ label, unit, error, onChange }}
        help={hint}
        value={value}
        isInteger={kind === 'integer'}
        disabled={!used}
      />
    );
  }
  return (
    <Field.Root id={id} invalid={error !== undefined} disabled={!used} gap="0.5">
      <Flex
        w="full"
        gap="0.5"
        {...(kind === 'choice' ? { direction: 'column', py: '0.5' } : { align: 'center' })}
      >
        <Hint text={hint}>
          <Field.Label flex="1" fontSize="xs" fontWeight="normal" cursor="help">
            {label}
          </Field.Label>
        </Hint>
        {kind === 'choice' ? (
          <ChoiceSelect {...{ choices, value, onChange }} />
        ) : (
          <CoilPicker {...{ id, label, machine, onChange }} disabled={!used} chosen={value} />
        )}
      </Flex>
      <Field.ErrorText fontWeight="normal">{error}</Field.ErrorText>
    </Field.Root>
  );
});
