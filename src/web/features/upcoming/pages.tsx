import { Construction } from 'lucide-react';
import type { ReactElement } from 'react';
import { Page } from '../../ui/Page';
import { Empty } from '../../ui/states';

export function UpcomingPage(): ReactElement {
  return (
    <Page title="Not available yet">
      <Empty icon={Construction} title="This tool is not available yet" />
    </Page>
  );
}
