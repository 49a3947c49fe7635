import { Badge, Box, chakra, Separator, Span } from '@chakra-ui/react';
import { Ellipsis } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { IN_NEW_TAB } from '../ui/outsideLinks';
import { useNavEntries, type NavEntry, type NavItem } from './navEntries';
import { NavMenu } from './NavMenu';

const ITEM_PX = 72;
const DIVIDER_PX = 9;

/** How many entries show in `height`. If not all do, the last place goes to the menu that holds the rest. */
function countThatFits(entries: NavEntry[], height: number): number {
  let used = 0;
  const ends = entries.map((entry) => (used += entry === 'divider' ? DIVIDER_PX : ITEM_PX));
  return used <= height ? entries.length : ends.filter((end) => end + ITEM_PX <= height).length;
}

const Tile = chakra('button', {
  base: {
    position: 'relative',
    display: 'flex',
    flexDirection: 'column',
    alignItems: 'center',
    justifyContent: 'center',
    gap: '1',
    w: 'full',
    h: `${ITEM_PX}px`,
    // The border insets the highlight and leaves the whole tile clickable.
    border: '4px solid transparent',
    bgClip: 'padding-box',
    rounded: 'xl',
    fontSize: 'xs',
    fontWeight: 'medium',
    color: 'fg.muted',
    cursor: 'pointer',
    focusVisibleRing: 'inside',
    _hover: { bgColor: 'bg.muted', color: 'fg' },
    '&:is([aria-current], [data-holds-current])': { bgColor: 'brand.subtle!', color: 'brand.fg!' },
    _disabled: {
      bgColor: 'transparent',
      color: 'fg.subtle',
      cursor: 'not-allowed',
      gap: '0.5',
      fontSize: '2xs',
      lineHeight: '1.2',
    },
  },
});

function Item({ label, icon: Icon, to, isActive, isBeta, isOutside, status }: NavItem): ReactElement {
  if (status) {
    return (
      <Tile disabled>
        <Icon size={18} />
        <span>
          <Span display="block">{status}</Span> {label}
        </span>
      </Tile>
    );
  }
  return (
    <Tile asChild>
      <RouterLink to={to} aria-current={isActive ? 'page' : undefined} {...(isOutside && IN_NEW_TAB)}>
        <Icon size={20} />
        {label}
        {isBeta && (
          <Badge size="xs" position="absolute" top="1" right="1">
            beta
          </Badge>
        )}
      </RouterLink>
    </Tile>
  );
}

export function SideNav({ workspaceId }: { workspaceId: string }): ReactElement {
  const entries = useNavEntries(workspaceId);
  const [height, setHeight] = useState(Infinity);
  const shown = countThatFits(entries, height);
  const rest = entries.slice(shown);

  function measure(nav: HTMLElement): () => void {
    const observer = new ResizeObserver(() => setHeight(nav.clientHeight));
    observer.observe(nav);
    return () => observer.disconnect();
  }

  return (
    <Box
      as="nav"
      ref={measure}
      aria-label="Workspace"
      hideBelow="md"
      position="fixed"
      top="var(--chakra-sizes-top-bar)"
      bottom="0"
      left="0"
      w="sideNav"
      overflow="hidden"
      bg="bg.panel"
      borderEndWidth="1px"
    >
      {entries
        .slice(0, shown)
        .map((entry, index) =>
          entry === 'divider' ? (
            <Separator key={index} mx="4" my={`${(DIVIDER_PX - 1) / 2}px`} />
          ) : (
            <Item key={index} {...entry} />
          ),
        )}
      {rest.length > 0 && (
        <NavMenu entries={rest} placement="right-end">
          <Tile data-holds-current={rest.some((entry) => entry !== 'divider' && entry.isActive) || undefined}>
            <Ellipsis size={20} />
            More
          </Tile>
        </NavMenu>
      )}
    </Box>
  );
}
