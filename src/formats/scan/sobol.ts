// Sobol's sequence, with the direction numbers of S. Joe and F. Y. Kuo, SIAM J. Sci. Comput. 30 (2008) 2635.

const BITS = 30;

/** From the second dimension on: a primitive polynomial as bits, and then its first direction numbers. */
// prettier-ignore
const DIRECTIONS = [
  [3, 1], [7, 1, 3], [11, 1, 3, 1], [13, 1, 1, 1], [19, 1, 1, 3, 3], [25, 1, 3, 5, 13], [37, 1, 1, 5, 5, 17],
  [41, 1, 1, 5, 5, 5], [47, 1, 1, 7, 11, 19], [55, 1, 1, 5, 1, 1], [59, 1, 1, 1, 3, 11], [61, 1, 3, 5, 5, 31],
  [67, 1, 3, 3, 9, 7, 49], [91, 1, 1, 1, 15, 21, 21], [97, 1, 3, 1, 13, 27, 49], [103, 1, 1, 1, 15, 7, 5],
  [109, 1, 3, 1, 15, 13, 25], [115, 1, 1, 5, 5, 19, 61], [131, 1, 3, 7, 11, 23, 15, 103],
  [137, 1, 3, 7, 13, 13, 15, 69], [143, 1, 1, 3, 13, 7, 35, 63], [145, 1, 3, 5, 9, 1, 25, 53],
  [157, 1, 3, 1, 13, 9, 35, 107], [167, 1, 3, 1, 5, 27, 61, 31], [171, 1, 1, 5, 11, 19, 41, 61],
  [185, 1, 3, 5, 3, 3, 13, 69], [191, 1, 1, 7, 13, 1, 19, 1], [193, 1, 3, 7, 5, 13, 19, 59],
  [203, 1, 1, 3, 9, 25, 29, 41], [211, 1, 3, 5, 13, 23, 1, 55], [213, 1, 3, 7, 3, 13, 59, 17],
];

function directionsOf(dimension: number): number[] {
  if (dimension === 0) return Array.from({ length: BITS }, (_, bit) => 1 << (BITS - 1 - bit));
  const [polynomial, ...numbers] = DIRECTIONS[dimension - 1];
  const degree = numbers.length;
  for (let i = degree; i < BITS; i++) {
    numbers[i] = numbers[i - degree];
    for (let k = 1; k <= degree; k++) if ((polynomial >> (degree - k)) & 1) numbers[i] ^= numbers[i - k] << k;
  }
  return numbers.map((number, bit) => number << (BITS - 1 - bit));
}

/** One coordinate of the first points. @param first from 0 to 1; it shifts the digits of all, which keeps them even */
export function sobol(dimension: number, count: number, first = 0): number[] {
  const directions = directionsOf(dimension);
  let digits = Math.floor(first * 2 ** BITS);
  return Array.from({ length: count }, (_, i) => {
    if (i > 0) digits ^= directions[31 - Math.clz32(i & -i)];
    return digits / 2 ** BITS;
  });
}
