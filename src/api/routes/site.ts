import { listRoles, readSite, reportError } from '../../contracts/site';
import { ROLE_NAMES, ROLES } from '../../model/platform/roles';
import { hasUsers } from '../../store/users';
import type { Context } from '../context';
import { errorReportRates, spend } from '../rateLimits';
import type { Serve } from '../serve';
import { maxUploadBytes } from '../settings';

/** Anyone may read the notebook's address, and Jupyter prints it with a token that gives a shell. */
function withoutSecrets(address: string): string {
  const { origin, pathname } = new URL(address);
  return origin + pathname;
}

export function serveSite(serve: Serve, { store, settings, version }: Context): void {
  serve(readSite, async () => ({
    version,
    mail: settings.SMTP_URL !== undefined,
    invite_required: settings.REGISTRATION === 'invite' && (await hasUsers(store.db)),
    max_upload_bytes: maxUploadBytes(settings),
    reports_errors: settings.ERROR_REPORT_URL !== undefined,
    contact_email: settings.CONTACT_EMAIL ?? null,
    feedback_url: settings.FEEDBACK_URL ?? null,
    examples_url: settings.EXAMPLES_URL ?? null,
    notebook_url: settings.NOTEBOOK_URL ? withoutSecrets(settings.NOTEBOOK_URL) : null,
  }));

  serve(reportError, async ({ user, body, request }) => {
    if (!settings.ERROR_REPORT_URL) return;
    await spend(store, errorReportRates(user.id));
    request.log.error({ browser: { ...body, agent: request.headers['user-agent'] } }, 'A page failed');
  });

  serve(listRoles, async () => ROLES.map((id) => ({ id, name: ROLE_NAMES[id] })));
}
