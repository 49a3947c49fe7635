import { Box, Grid, Text } from '@chakra-ui/react';
import { CircleHelp } from 'lucide-react';
import { Fragment, type ReactElement } from 'react';
import { BarPopover } from './BarPopover';
import { COMMAND_KEY } from '../../../ui/IconAction';

const SECTIONS: Record<string, [gesture: string, effect: string][]> = {
  Draw: [
    ['1 to 8', 'Choose an element'],
    ['First point, Enter', 'Close the polygon'],
    [`Hold Alt, ${COMMAND_KEY}`, 'Keep vertical, horizontal'],
    ['Shift + last click', 'Keep the tool in hand'],
    ['Arrows, Space', 'Move the crosshair, place a point'],
    ['Backspace', 'Take back a point'],
    ['Esc', 'Cancel and deselect'],
  ],
  Select: [
    ['V', 'Selection tool'],
    ['Shift + click', 'Add or remove a shape'],
    ['Drag to the right', 'All that the band touches'],
    ['Drag to the left', 'All that the band holds'],
    ['[ ]', 'Previous, next shape'],
    [`${COMMAND_KEY} + A`, 'Everything'],
  ],
  Edit: [
    ['Alt + click', 'Add or remove a point'],
    ['Alt + Shift + click', 'Add or remove a curve point'],
    ['Shift + drag', 'Keep a curve symmetric, keep proportions, or turn by 15°'],
    ['Arrows', 'Move by 1 mm, or 10 with Shift'],
    [`${COMMAND_KEY} + C, X, V, D`, 'Copy, cut, paste, duplicate'],
    ['M', 'Mirror a copy in the midplane'],
    ['Delete', 'Remove the selection'],
    [`${COMMAND_KEY} + Z, Y`, 'Undo, redo'],
  ],
  View: [
    ['Scroll, pinch, + −', 'Zoom'],
    ['Alt + drag, H', 'Pan, as do the middle button and two fingers'],
    ['F, Shift + F', 'Fit everything, the selection'],
    ['0', 'Reset zoom'],
  ],
};

export function HelpPopover(): ReactElement {
  return (
    <BarPopover title="Help and shortcuts" shortTitle="Help" icon={CircleHelp} width="42rem">
      <Box columnCount={{ md: 2 }} columnGap="6" fontSize="xs">
        {Object.entries(SECTIONS).map(([title, rows]) => (
          <Box key={title} pb="3" breakInside="avoid">
            <Text mb="1" fontWeight="semibold">
              {title}
            </Text>
            <Grid as="dl" templateColumns="7.5rem 1fr" gapX="2" gapY="1">
              {rows.map(([gesture, effect]) => (
                <Fragment key={gesture}>
                  <dt>{gesture}</dt>
                  <Text as="dd" color="fg.muted">
                    {effect}
                  </Text>
                </Fragment>
              ))}
            </Grid>
          </Box>
        ))}
      </Box>
    </BarPopover>
  );
}
