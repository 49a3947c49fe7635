/** Control characters, halves of a character, and the two marks that make the text after them read backwards. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202d\u202e]/gu;

export function printable(value: string): string {
  return value.replace(UNPRINTABLE, ' ');
}
