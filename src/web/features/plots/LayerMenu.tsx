import { Button, Menu, Portal } from '@chakra-ui/react';
import { Layers } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { SECTION_LAYERS, type SectionLayer } from '../../../render/sectionDescription';

const ALL_LAYERS = Object.keys(SECTION_LAYERS) as SectionLayer[];
export const DEFAULT_LAYERS: ReadonlySet<SectionLayer> = new Set(
  ALL_LAYERS.filter((layer) => layer !== 'sensors'),
);

interface LayerMenuProps {
  shown: ReadonlySet<SectionLayer>;
  onChange(shown: ReadonlySet<SectionLayer>): void;
}

export const LayerMenu = memo(function LayerMenu({ shown, onChange }: LayerMenuProps): ReactElement {
  return (
    <Menu.Root closeOnSelect={false} size="sm" lazyMount positioning={{ placement: 'bottom-end' }}>
      <Menu.Trigger asChild>
        <Button size="2xs" variant="ghost" colorPalette="gray">
          <Layers /> Layers
        </Button>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content>
            {ALL_LAYERS.map((layer) => (
              <Menu.CheckboxItem
                key={layer}
                value={layer}
                checked={shown.has(layer)}
                onCheckedChange={(checked) =>
                  onChange(new Set(ALL_LAYERS.filter((each) => (each === layer ? checked : shown.has(each)))))
                }
              >
                {SECTION_LAYERS[layer]}
                <Menu.ItemIndicator />
              </Menu.CheckboxItem>
            ))}
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
});
