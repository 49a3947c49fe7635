import { Button, chakra, Flex, Heading, Stack, Text, type ButtonProps } from '@chakra-ui/react';
import { Play } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link as RouterLink } from 'react-router-dom';

export function TryButton(look: ButtonProps): ReactElement {
  return (
    <Button asChild size="sm" {...look}>
      <RouterLink to="/try">
        <Play /> Try the simulator
      </RouterLink>
    </Button>
  );
}

/** A D-shaped surface, as a share of the outermost. An ornament, not a result. */
function surface(share: number): string {
  const points = Array.from({ length: 64 }, (_, step) => {
    const angle = (2 * Math.PI * step) / 64;
    const r = 68 - 8 * share ** 2 + 40 * share * Math.cos(angle + 0.45 * share * Math.sin(angle));
    return `${r.toFixed(1)},${(76 - (52 + 14 * share) * share * Math.sin(angle)).toFixed(1)}`;
  });
  return points.join(' ');
}

const SURFACES = [1, 0.82, 0.64, 0.46, 0.28, 0.1].map(surface);

/** Leads to the page that runs simulations without an account. */
export function TryOffer({ isHidden }: Pick<OfferProps, 'isHidden'>): ReactElement {
  return (
    <Offer title="Run a tokamak in your browser" actions={<TryButton />} isHidden={isHidden}>
      Pick a machine, change its coils or heating, and watch the plasma respond. It needs no account, and
      nothing leaves your computer.
    </Offer>
  );
}

interface OfferProps {
  title: string;
  actions: ReactNode;
  /** Keeps the room, without the words, while it is not known what to offer. */
  isHidden?: boolean;
  children: ReactNode;
}

export function Offer({ title, actions, isHidden, children }: OfferProps): ReactElement {
  return (
    <Flex
      align="center"
      gap="6"
      p="6"
      rounded="lg"
      borderWidth="1px"
      borderColor="brand.muted"
      bg="brand.subtle"
    >
      <Stack flex="1" gap="2" align="start" visibility={isHidden ? 'hidden' : undefined}>
        <Heading as="h2" size="lg">
          {title}
        </Heading>
        <Text color="fg.muted" mb="2">
          {children}
        </Text>
        <Flex gap="2" wrap="wrap">
          {actions}
        </Flex>
      </Stack>
      <chakra.svg viewBox="16 6 88 140" h="32" flexShrink="0" color="brand.fg" hideBelow="sm" aria-hidden>
        {SURFACES.map((points, index) => (
          <polygon
            key={index}
            points={points}
            fill="currentColor"
            fillOpacity="0.09"
            stroke="currentColor"
            strokeWidth={index ? 0.6 : 1.6}
          />
        ))}
      </chakra.svg>
    </Flex>
  );
}
