import { parse, printParseErrorCode, visit } from 'jsonc-parser';
import { repeatedKeys } from './repeatedKeys';
import { InputError, quote, type TextSpan } from './problems';

/** Room for 30,000 steps that give every field with all its digits. */
export const MAX_INPUT_BYTES = 128 * 1024 * 1024;
export const MAX_NESTING = 32;

const SYNTAX_PROBLEMS: Record<string, string> = {
  PropertyNameExpected: 'expected a key in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected a colon',
  CommaExpected: 'expected a comma',
  CloseBraceExpected: 'expected a closing }',
  CloseBracketExpected: 'expected a closing ]',
  EndOfFileExpected: 'expected the end of the text',
  UnexpectedEndOfComment: 'a comment is not closed',
  UnexpectedEndOfString: 'a closing quote is missing',
  UnexpectedEndOfNumber: 'a number is incomplete',
};

/** As people write JSON by hand. Comments are allowed too. */
export const LENIENT = { allowTrailingComma: true };

function refuse(message: string, span?: TextSpan): never {
  throw new InputError([{ path: '', message, ...(span && { span }) }]);
}

/** Refuses an input that is too large, before anything reads it. */
export function checkInputSize(bytes: number, name: string): void {
  if (bytes > MAX_INPUT_BYTES) refuse(`${name} is larger than the limit of ${MAX_INPUT_BYTES >> 20} MB.`);
}

/** UTF-8, unless a byte-order mark says UTF-16. The decoder drops the mark. */
function decode(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return new TextDecoder(mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8').decode(bytes);
}

/** The last position of the comment that starts here, if one does. */
function endOfComment(text: string, start: number): number {
  const closing = { '/': /[\r\n]/g, '*': /\*\//g }[text[start + 1]];
  if (!closing) return start;
  closing.lastIndex = start + 2;
  return closing.test(text) ? closing.lastIndex - 1 : text.length;
}

/** Refuses a text that nests too deeply, before any parser recurses into it. */
function countKeys(text: string, name: string): number {
  let keys = 0;
  let depth = 0;
  let inString = false;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (character === '"') inString = !inString;
    else if (inString) i += character === '\\' ? 1 : 0;
    else if (character === '/') i = endOfComment(text, i);
    else if (character === ':') keys++;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > MAX_NESTING)
      refuse(`${name} nests JSON deeper than the limit of ${MAX_NESTING} levels.`);
  }
  return keys;
}

/** Stops at the first error, where `parse` would guess its way past them all. */
function checkSyntax(text: string, name: string): void {
  visit(
    text,
    {
      onError(code, offset, length, line, column) {
        const found = length > 0 ? quote(text.slice(offset, offset + length)) : 'the end of the text';
        const problem = SYNTAX_PROBLEMS[printParseErrorCode(code)];
        const detail = problem ? `${problem} (found ${found})` : `unexpected ${found}`;
        refuse(`${name} is not valid JSON: line ${line + 1}, column ${column + 1}: ${detail}.`, {
          from: offset,
          to: offset + length,
        });
      },
    },
    LENIENT,
  );
}

function parseLeniently(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    checkSyntax(text, name);
    return parse(text, [], LENIENT);
  }
}

/**
 * Parses a file's bytes or an editor's text. `name` opens the message of the `InputError` that it may throw.
 * @param warnings gains one for each repeated key
 */
export function parseJsonText(
  content: Uint8Array | string,
  name = 'The input',
  warnings?: string[],
): unknown {
  checkInputSize(content.length, name);
  const text = typeof content === 'string' ? content.replace(/^\uFEFF/, '') : decode(content);
  if (text.trim() === '') refuse(`${name} is empty; expected JSON.`);
  const keys = countKeys(text, name);
  const value = parseLeniently(text, name);
  warnings?.push(...repeatedKeys(text, value, keys, LENIENT));
  return value;
}
