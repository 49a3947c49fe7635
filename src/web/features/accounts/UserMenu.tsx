import { Box, Button, IconButton, Menu, Portal, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { KeyRound, LogOut } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link as RouterLink, useLocation } from 'react-router-dom';
import { logOut } from '../../../contracts/auth';
import { call } from '../../api/client';
import { useUser } from '../../api/session';
import { fullName } from '../../ui/format';
import { flushPreferences } from '../preferences';
import { ChangePasswordDialog } from './ChangePasswordDialog';
import { loginAddress } from './destination';

export function UserMenu(): ReactElement {
  const user = useUser();
  const here = useLocation();
  const [isChangingPassword, setChangingPassword] = useState(false);
  const leave = useMutation({
    mutationFn: () => flushPreferences().then(() => call(logOut, {})),
    onSuccess: () => location.reload(),
  });

  if (!user) {
    return (
      <Button asChild size="sm">
        <RouterLink to={loginAddress(here)}>Log in</RouterLink>
      </Button>
    );
  }
  const initials = [user.first_name, user.last_name].map((name) => [...name][0] ?? '').join('');
  return (
    <>
      <Menu.Root positioning={{ placement: 'bottom-end' }}>
        <Menu.Trigger asChild>
          <IconButton
            aria-label={`User menu, ${initials}`}
            size="xs"
            variant="surface"
            rounded="full"
            textTransform="uppercase"
          >
            {initials}
          </IconButton>
        </Menu.Trigger>
        <Portal>
          <Menu.Positioner>
            <Menu.Content minW="56" maxW="xs">
              <Box px="2" py="1.5" overflowWrap="anywhere">
                <Text fontWeight="semibold">{fullName(user)}</Text>
                <Text fontSize="xs" color="fg.muted">
                  {user.email}
                </Text>
              </Box>
              <Menu.Separator />
              <Menu.Item value="password" onSelect={() => setChangingPassword(true)}>
                <KeyRound size={16} /> Change password
              </Menu.Item>
              <Menu.Item value="log-out" onSelect={() => leave.mutate()}>
                <LogOut size={16} /> Log Out
              </Menu.Item>
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
      {isChangingPassword && <ChangePasswordDialog onClose={() => setChangingPassword(false)} />}
    </>
  );
}
