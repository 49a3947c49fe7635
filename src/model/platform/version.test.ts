import { expect, test } from 'vitest';
import { version } from '../../../package.json';
import { VERSION } from './version';

test('output files name the version of the package', () => {
  expect(VERSION).toBe(version);
});
