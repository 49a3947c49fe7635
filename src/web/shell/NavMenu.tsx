import { Badge, Menu, Portal } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { IN_NEW_TAB } from '../ui/outsideLinks';
import type { NavEntry, NavItem } from './navEntries';

function Item({ label, icon: Icon, to, isActive, isBeta, isOutside, status }: NavItem): ReactElement {
  if (status) {
    return (
      <Menu.Item value={to} disabled>
        <Icon size={16} /> {status} {label}
      </Menu.Item>
    );
  }
  return (
    <Menu.Item value={to} asChild _currentPage={{ color: 'brand.fg', fontWeight: 'medium' }}>
      <RouterLink to={to} aria-current={isActive ? 'page' : undefined} {...(isOutside && IN_NEW_TAB)}>
        <Icon size={16} /> {label} {isBeta && <Badge size="xs">beta</Badge>}
      </RouterLink>
    </Menu.Item>
  );
}

interface NavMenuProps {
  entries: NavEntry[];
  placement: 'bottom-start' | 'right-end';
  /** The button that opens it. */
  children: ReactElement;
}

export function NavMenu({ entries, placement, children }: NavMenuProps): ReactElement {
  return (
    // The default fires a click that does not bubble, which the router never hears, so the page would reload.
    <Menu.Root positioning={{ placement }} navigate={({ node }) => node.click()} lazyMount unmountOnExit>
      <Menu.Trigger asChild>{children}</Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content>
            {entries.map((entry, index) =>
              entry === 'divider' ? (
                index > 0 && <Menu.Separator key={index} />
              ) : (
                <Item key={index} {...entry} />
              ),
            )}
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}
