import { Button, IconButton } from '@chakra-ui/react';
import { AnimatePresence, motion, useReducedMotion } from 'framer-motion';
import { useSetAtom } from 'jotai';
import { SlidersHorizontal } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { graphLayoutSettings } from '../../../graphs/graphSettings';
import { Hint } from '../../ui/Hint';
import { usePreference } from '../preferences';
import { isDrawerOpenAtom } from './atoms';
import { DRAWER_TITLE } from './Drawer';

/** How far the page scrolls before the floating button appears [px]. */
const FLOAT_AFTER = 60;

/** Reading `scrollY` makes the browser lay the page out, so it is not read while rendering. */
function useIsScrolled(): boolean {
  const [isScrolled, setIsScrolled] = useState(false);
  useEffect(() => {
    const look = (): void => setIsScrolled(scrollY > FLOAT_AFTER);
    const frame = requestAnimationFrame(look);
    addEventListener('scroll', look, { passive: true });
    return () => {
      cancelAnimationFrame(frame);
      removeEventListener('scroll', look);
    };
  }, []);
  return isScrolled;
}

export function CustomizeButton(): ReactElement {
  const setIsOpen = useSetAtom(isDrawerOpenAtom);
  return (
    <Button size="sm" flexGrow={{ base: 1, sm: 0 }} onClick={() => setIsOpen(true)}>
      <SlidersHorizontal /> {DRAWER_TITLE}
    </Button>
  );
}

export function FloatingCustomizeButton(): ReactElement {
  const setIsOpen = useSetAtom(isDrawerOpenAtom);
  const isScrolled = useIsScrolled();
  const isWanted = usePreference(graphLayoutSettings).value.showFloatingSettingsButton;
  const hidden = { opacity: 0, scale: useReducedMotion() ? 1 : 0.8 };
  return (
    <AnimatePresence>
      {isScrolled && isWanted && (
        <motion.div
          initial={hidden}
          animate={{ opacity: 1, scale: 1 }}
          exit={hidden}
          transition={{ duration: 0.12 }}
          style={{ position: 'fixed', right: 12, bottom: 48, zIndex: 5 }}
        >
          <Hint text={DRAWER_TITLE} placement="left">
            <IconButton aria-label={DRAWER_TITLE} rounded="full" shadow="md" onClick={() => setIsOpen(true)}>
              <SlidersHorizontal />
            </IconButton>
          </Hint>
        </motion.div>
      )}
    </AnimatePresence>
  );
}
