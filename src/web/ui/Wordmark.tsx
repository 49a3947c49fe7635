import { Image, Link, Span } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import logo from '../favicon.svg';

/** `compact` drops the name on narrow screens. */
export function Wordmark({ to, compact }: { to: string; compact?: boolean }): ReactElement {
  return (
    <Link asChild gap="2" flexShrink="0" color="fg" _hover={{ textDecoration: 'none' }}>
      <RouterLink to={to} aria-label="Separatrix">
        <Image src={logo} alt="" boxSize="7" />
        <Span fontSize="md" fontWeight="bold" letterSpacing="tight" hideBelow={compact ? 'lg' : undefined}>
          Separatrix
        </Span>
      </RouterLink>
    </Link>
  );
}
