import { Badge, DataList, Heading, Input } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import type { Adapter, Hardware } from '../../../model/platform/benchmark';
import { counted } from '../../ui/format';

function adapterText(adapter: Adapter | null): ReactNode {
  if (!adapter) return 'Not available';
  return (
    <span>
      {adapter.name} {adapter.isSoftware && <Badge colorPalette="orange">Software rendering</Badge>}
    </span>
  );
}

export function Machine({
  hardware,
  onProcessor,
}: {
  hardware: Hardware;
  onProcessor(name: string): void;
}): ReactElement {
  const { processor, threads, platform, browser, pixelRatio, webGl, webGpu } = hardware;
  const facts = {
    Processor: (
      <Input
        aria-label="Processor"
        placeholder="Type it: browsers hide it"
        size="xs"
        maxLength={100}
        value={processor}
        onChange={({ target }) => onProcessor(target.value)}
      />
    ),
    System: `${platform}, ${counted(threads, 'thread')}`,
    Browser: `${browser}, pixel ratio ${Number(pixelRatio.toFixed(2))}`,
    WebGL: adapterText(webGl),
    WebGPU: adapterText(webGpu),
  };
  return (
    <>
      <Heading as="h2" size="sm" mb="3">
        This machine
      </Heading>
      <DataList.Root orientation="horizontal" gap="2.5">
        {Object.entries(facts).map(([label, value]) => (
          <DataList.Item key={label} alignItems="baseline">
            <DataList.ItemLabel minW="4.5rem">{label}</DataList.ItemLabel>
            <DataList.ItemValue overflowWrap="anywhere">{value}</DataList.ItemValue>
          </DataList.Item>
        ))}
      </DataList.Root>
    </>
  );
}
