import type { ReactElement } from 'react';
import { useSite } from '../../api/session';
import { IN_NEW_TAB } from '../../ui/outsideLinks';

export function Contacts(): ReactElement {
  const site = useSite();
  const { feedback_url: form, contact_email: email } = site ?? {};
  return (
    <>
      <h2>Feedback and contacts</h2>
      <p>
        This installation is run by your own organization, whose administrator can reset passwords, raise
        limits and pass on your reports.
      </p>
      {form && (
        <p>
          <a href={form} {...IN_NEW_TAB}>
            Open the feedback form
          </a>
        </p>
      )}
      {email && (
        <p>
          Write to <a href={`mailto:${email}`}>{email}</a>.
        </p>
      )}
      {site && !form && !email && (
        <p>
          They have not given an address here. Ask whoever sent you the link to this server; an administrator
          can set <code>CONTACT_EMAIL</code> or <code>FEEDBACK_URL</code>.
        </p>
      )}
      <h3>What to include</h3>
      <ul>
        <li>What you did, what you expected and what happened.</li>
        <li>The text under “Debug information”, if an error showed it.</li>
        <li>Your browser, and this release{site && `: Separatrix ${site.version}`}.</li>
      </ul>
    </>
  );
}
