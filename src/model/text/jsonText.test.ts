import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_INPUT_BYTES, MAX_NESTING, parseJsonText } from './jsonText';

test('reads the encodings that Windows saves', () => {
  const property = fc.property(fc.jsonValue({ maxDepth: 4, stringUnit: 'grapheme' }), (value) => {
    const text = JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n');
    const utf16 = () => Buffer.from(`\uFEFF${text}`, 'utf16le');
    for (const content of [
      text,
      `\uFEFF${text}`,
      Buffer.from(text),
      Buffer.from(`\uFEFF${text}`),
      utf16(),
      utf16().swap16(),
    ]) {
      expect(parseJsonText(content)).toEqual(JSON.parse(text));
    }
  });
  fc.assert(property, { seed: 2 });
});

test('comments and trailing commas change nothing', () => {
  const remark = fc.stringMatching(/^[a-z"'[\]{},\\ ]*$/);
  const property = fc.property(fc.jsonValue({ maxDepth: 3 }), remark, (value, words) => {
    const plain = JSON.stringify({ value }, null, 1);
    fc.pre(!plain.includes('__proto__'));
    const text = plain
      .replace(/\n(?= *[\]}],?$)/gm, ',\n')
      .replaceAll('\n', () => ` // ${words}\n/* ${words} */`);
    expect(parseJsonText(text)).toEqual(JSON.parse(plain));
  });
  fc.assert(property, { seed: 4 });
});

test.each([
  ['{\n  "ip": 1\n  "b_tor": 2\n}', 'line 3, column 3: expected a comma'],
  ['{\r\n"ip": NaN}', 'line 2, column 7: unexpected "NaN"'],
  ['{"ip": 1, b_tor: 2}', 'line 1, column 11: unexpected "b_tor"'],
  ['{"steps": [1, 2', 'line 1, column 16: expected a closing ]'],
  ['{} /* done', 'line 1, column 4: a comment is not closed'],
  ['// nothing', 'line 1, column 11: expected a value'],
  [' \n', 'in.json is empty'],
])('places the error in %j', (text, message) => {
  expect(() => parseJsonText(text, 'in.json')).toThrow(message);
});

test('every truncation of an object is refused with a position', () => {
  const property = fc.property(fc.jsonValue({ maxDepth: 3 }), fc.nat(), (value, cut) => {
    const text = JSON.stringify({ value });
    expect(() => parseJsonText(text.slice(0, 1 + (cut % (text.length - 1))))).toThrow(/line 1, column \d+/);
  });
  fc.assert(property, { seed: 3 });
});

test('refuses what is past the limits, and does not count brackets in text', () => {
  const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
  expect(parseJsonText(nested(MAX_NESTING))).toHaveLength(1);
  expect(() => parseJsonText(nested(1e6))).toThrow('limit of 32 levels');
  expect(() => parseJsonText(`// "\n${nested(1e6)}`)).toThrow('limit of 32 levels');
  expect(parseJsonText(`/* ${'['.repeat(99)} */ 1`)).toBe(1);
  expect(parseJsonText(JSON.stringify(`"${nested(99)}`))).toBe(`"${nested(99)}`);
  expect(() => parseJsonText(new Uint8Array(MAX_INPUT_BYTES + 1))).toThrow('limit of 128 MB');
});

test('a key that one object has twice is named, with the line that counts', () => {
  const warningsOf = (text: string) => {
    const warnings: string[] = [];
    parseJsonText(text, 'The input', warnings);
    return warnings;
  };
  expect(warningsOf('{"ip": 1, "a:b": "c:d", /* e: */ "steps": [{"ip": 1}, {"ip": 2}]}')).toEqual([]);
  expect(warningsOf('{"ip": 1, "steps": [{"ip": 1}],\n"ip": 2}')).toEqual([
    '"ip" is given twice. The later value, on line 2, counts.',
  ]);
  expect(warningsOf('[{"step": 0, "step": 1,},]')).toHaveLength(1);
});
