import { InvalidArgumentError, Option } from 'commander';
import { parseNumber } from '../model/text/decimal';
import { parseJson } from '../model/text/json';

export function splitAtEquals(text: string): [key: string, value: string] {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('Write it as KEY=VALUE.');
  return [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

/** A value is a number, or JSON, or else a word. */
function addSetting(text: string, settings: Record<string, unknown> = {}): Record<string, unknown> {
  const [key, value] = splitAtEquals(text);
  if (Object.hasOwn(settings, key)) throw new InvalidArgumentError(`${key} is set twice.`);
  if (value === '') throw new InvalidArgumentError(`Give ${key} a value, or null to take it away.`);
  const [number, json] = [parseNumber(value), parseJson(value)];
  return { ...settings, [key]: Number.isNaN(number) ? (json === undefined ? value : json) : number };
}

export const setOption = (): Option =>
  new Option('--set <key=value>', 'change one value, such as steps_num=100; it may be repeated').argParser(
    addSetting,
  );
