import { Button, Link } from '@chakra-ui/react';
import { Construction, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSite } from '../../api/session';
import { useOutsideLinks } from '../../ui/outsideLinks';
import { Page, Panel } from '../../ui/Page';
import { Empty } from '../../ui/states';

export function ScenariosPage(): ReactElement {
  const email = useSite()?.contact_email;
  const { feedback } = useOutsideLinks();
  const create = (
    <Button size="sm" disabled>
      <Plus /> New Scenario
    </Button>
  );
  return (
    <Page title="Scenarios" actions={create}>
      <Panel>
        <Empty icon={Construction} title="The discharge scenario builder is under construction">
          If you need it,{' '}
          <Link variant="underline" href={email ? `mailto:${email}` : feedback}>
            {email ? `write to ${email}` : 'get in touch'}
          </Link>
          .
        </Empty>
      </Panel>
    </Page>
  );
}
