/** Powers of metre, kilogram, second, ampere, kelvin and full turn. */
type Dimensions = readonly number[];

export interface ParsedUnit {
  /** Takes a value in this unit to SI, with angles in full turns. */
  factor: number;
  dimensions: Dimensions;
}

const ANGLE = 5;
const MAX_LENGTH = 200;

const unit = (factor: number, ...powers: number[]): ParsedUnit => ({
  factor,
  dimensions: Array.from({ length: ANGLE + 1 }, (_, i) => powers[i] ?? 0),
});

function bySpelling<Value>(rows: [spellings: string, value: Value][]): Map<string, Value> {
  return new Map(
    rows.flatMap(([spellings, value]) => spellings.split(' ').map((name) => [name, value] as const)),
  );
}

/** Words are in lower case and match in any case; symbols match as they are written. */
const PREFIXABLE = bySpelling([
  ['m м metre meter', unit(1, 1)],
  ['g gram', unit(1e-3, 0, 1)],
  ['s с sec сек second', unit(1, 0, 0, 1)],
  ['A А amp ampere', unit(1, 0, 0, 0, 1)],
  ['K К kelvin', unit(1, 0, 0, 0, 0, 1)],
  ['rad рад radian', unit(1 / (2 * Math.PI), 0, 0, 0, 0, 0, 1)],
  ['Hz Гц hertz', unit(1, 0, 0, -1)],
  ['N newton', unit(1, 1, 1, -2)],
  ['Pa Па pascal', unit(1, -1, 1, -2)],
  ['bar', unit(1e5, -1, 1, -2)],
  ['torr', unit(101325 / 760, -1, 1, -2)],
  ['J Дж joule jle', unit(1, 2, 1, -2)],
  ['eV ev эВ electronvolt', unit(1.602176634e-19, 2, 1, -2)],
  ['W Вт watt', unit(1, 2, 1, -3)],
  ['V В volt', unit(1, 2, 1, -3, -1)],
  ['Ω Ом ohm', unit(1, 2, 1, -3, -2)],
  ['Wb Вб weber', unit(1, 2, 1, -2, -1)],
  ['T Тл tesla', unit(1, 0, 1, -2, -1)],
  ['G Гс gauss', unit(1e-4, 0, 1, -2, -1)],
  ['H Гн henry', unit(1, 2, 1, -2, -2)],
]);

const PLAIN = bySpelling([
  ['min minute', unit(60, 0, 0, 1)],
  ['h hour', unit(3600, 0, 0, 1)],
  ['° deg degree', unit(1 / 360, 0, 0, 0, 0, 0, 1)],
  ['% percent', unit(0.01)],
  // Of a winding, as in A-turns.
  ['turn dimensionless unitless', unit(1)],
  ['particle ptcl', unit(1)],
]);

const PREFIXES = bySpelling([
  ['p pico', 1e-12],
  ['n н nano', 1e-9],
  ['μ u мк micro', 1e-6],
  ['m м milli', 1e-3],
  ['c с centi', 1e-2],
  ['k K к kilo', 1e3],
  ['M М mega', 1e6],
  ['G Г giga', 1e9],
]);

function lookUp<Value>(table: Map<string, Value>, name: string): Value | undefined {
  const word = name.toLowerCase();
  const isWord = /^[a-z]{3,}$/.test(word);
  return table.get(name) ?? (isWord ? (table.get(word) ?? singular(table, word)) : undefined);
}

const singular = <Value>(table: Map<string, Value>, word: string): Value | undefined =>
  word.length > 3 && word.endsWith('s') ? table.get(word.slice(0, -1)) : undefined;

function named(name: string): ParsedUnit | undefined {
  const whole = lookUp(PLAIN, name) ?? lookUp(PREFIXABLE, name);
  if (whole) return whole;
  for (let cut = 1; cut < name.length; cut++) {
    const [prefix, base] = [lookUp(PREFIXES, name.slice(0, cut)), lookUp(PREFIXABLE, name.slice(cut))];
    if (prefix && base) return { ...base, factor: prefix * base.factor };
  }
  return undefined;
}

/** The symbols that capitals hide. */
const CAPITALS = bySpelling([
  ['M', 'm'],
  ['S', 's'],
  ['EV', 'eV'],
  ['WB', 'Wb'],
  ['HZ', 'Hz'],
  ['PA', 'Pa'],
  ['CM', 'cm'],
  ['KM', 'km'],
  ['KEV', 'keV'],
  ['MEV', 'MeV'],
  ['KHZ', 'kHz'],
  ['MHZ', 'MHz'],
  ['GHZ', 'GHz'],
  ['KPA', 'kPa'],
  ['NT', 'N'],
]);

/**
 * Fortran codes write units in capitals, such as N/CM**3. There, M is milli before a unit of which nobody measures
 * millions, and N counts particles where it is taken per volume or per second.
 */
function fromCapitals(text: string): string {
  if (/\p{Ll}/u.test(text)) return text;
  return text
    .replace(/(?<![A-Z])N(?=\s*\/\s*(C?M\^?3|S(EC)?\b))/, '1')
    .replace(/(?<=\d\.?)D(?=[+-]?\d)/, 'E')
    .replace(/[A-Z]+/g, (name) => {
      const [, prefix, base] = /^([MUN])(S|SEC(?:OND)?S?|M(?<!NM)|BAR|TORR|RAD)$/.exec(name) ?? [];
      return base ? prefix.toLowerCase() + (CAPITALS.get(base) ?? base) : (CAPITALS.get(name) ?? name);
    });
}

const times = (left: ParsedUnit, right: ParsedUnit, power: number): ParsedUnit => ({
  factor: left.factor * right.factor ** power,
  dimensions: left.dimensions.map((own, i) => own + power * right.dimensions[i]),
});

/** One spelling for powers (m^-3), products (A*m) and brackets. */
function normalise(text: string): string {
  return text
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, '^$&')
    .normalize('NFKC')
    .replace(/[−–]/g, '-')
    .replaceAll('$', '')
    .replace(/^\s*(#|n)(?=\s*\/)/, '1')
    .replace(/\s*(?:\*\*|\^)\s*(?:[({]([+-]?\d+)[)}])?/g, '^$1')
    .replace(/^\s*[x×]\s*(?=10)/, '')
    .replace(/[·⋅×]|(?<=[\d\s])x(?=\s*10)|(?<=\p{L})-(?=\p{L})|\.(?=\p{L})(?![EeDd][+-]?\d)/gu, '*')
    .replaceAll('[', '(')
    .replaceAll(']', ')')
    .trim();
}

/** The unit that a text names, or undefined if any part of it is unknown or ambiguous. */
export function parseUnit(text: string): ParsedUnit | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  let rest = fromCapitals(normalise(text));
  if (rest === '-') return unit(1);

  function take(pattern: RegExp): string | undefined {
    const match = pattern.exec(rest);
    if (match) rest = rest.slice(match[0].length);
    return match?.at(-1);
  }

  function term(): { base: ParsedUnit; power: number } | undefined {
    const number = take(/^\s*(\d+(?:\.\d*)?(?:[eE][+-]?\d+)?)/);
    const name = number ? undefined : take(/^\s*(\p{L}+|[°%])/u);
    let base = number ? unit(Number(number)) : name ? named(name) : undefined;
    if (!number && !name && take(/^\s*\(/)) {
      base = product();
      if (!take(/^\s*\)/)) return undefined;
    }
    // Only a name may carry a bare power, as in m-3.
    return base && { base, power: Number(take(name ? /^\^?([+-]?\d+)/ : /^\^([+-]?\d+)/) ?? 1) };
  }

  function product(): ParsedUnit | undefined {
    let result: ParsedUnit | undefined;
    let hasDivided = false;
    while (!/^\s*(\)|$)/.test(rest)) {
      const divides = take(/^\s*\//) !== undefined;
      // People mean either (W/m) K or W/(m K) by "W/m K".
      if (hasDivided && !divides) return undefined;
      hasDivided = divides;
      if (result && !divides) take(/^\s*\*/);
      const next = term();
      if (!next) return undefined;
      result = times(result ?? unit(1), next.base, divides ? -next.power : next.power);
    }
    return result;
  }

  const parsed = product();
  return parsed && rest === '' && parsed.factor > 0 && parsed.factor < Infinity ? parsed : undefined;
}

/**
 * What multiplies a value in one unit to give it in another; undefined unless they measure the same thing.
 * An angle that one of them leaves out is a full turn: 1 Wb/rad is 2π Wb, and 1 Hz is 2π rad/s.
 */
export function conversionFactor(from: string, to: string): number | undefined {
  if (from === to) return 1;
  const [source, target] = [parseUnit(from), parseUnit(to)];
  if (!source || !target) return undefined;
  const isPureNumber = source.dimensions.slice(0, ANGLE).every((power) => power === 0);
  const agree = source.dimensions.every(
    (power, i) => power === target.dimensions[i] || (i === ANGLE && !isPureNumber),
  );
  return agree ? source.factor / target.factor : undefined;
}
