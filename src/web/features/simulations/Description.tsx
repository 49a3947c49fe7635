import { Link, Text } from '@chakra-ui/react';
import { useState, type ReactElement } from 'react';
import { IN_NEW_TAB } from '../../ui/outsideLinks';

/** Without the punctuation that a sentence puts after it. */
const ADDRESS = /((?:https?:\/\/|\bgithub\.com\/)[^\s<>"]*[^\s<>".,;:!?)\]])/;
/** Later paragraphs are folded away once this many characters are shown. */
const ENOUGH = 120;

/** Plain text whose web addresses can be followed. */
export function Description({ text }: { text: string }): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  const fold = text.indexOf('\n\n', ENOUGH);
  const shown = isOpen || fold < 0 ? text : text.slice(0, fold);
  return (
    <Text fontSize="xs" color="fg.muted" whiteSpace="pre-line" overflowWrap="anywhere">
      {shown
        .replaceAll('\n\n', '\n')
        .split(ADDRESS)
        .map((piece, index) =>
          index % 2 === 1 ? (
            <Link
              key={index}
              href={piece.startsWith('http') ? piece : `https://${piece}`}
              variant="underline"
              display="inline"
              {...IN_NEW_TAB}
            >
              {piece}
            </Link>
          ) : (
            piece
          ),
        )}{' '}
      {fold >= 0 && (
        <Link as="button" variant="underline" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
          {isOpen ? 'Less' : 'More'}
        </Link>
      )}
    </Text>
  );
}
