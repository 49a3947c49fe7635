import type { Settings } from './settings';

/** For every reply. Pages replace the policy with their own. */
export function securityHeaders({ PUBLIC_URL }: Settings): Record<string, string> {
  return {
    'content-security-policy': "default-src 'none'; frame-ancestors 'self'",
    'x-content-type-options': 'nosniff',
    'x-frame-options': 'SAMEORIGIN',
    // Addresses of pages can hold an invite or reset token, which must not reach a linked site.
    'referrer-policy': 'same-origin',
    'permissions-policy': 'camera=(), microphone=(), geolocation=()',
    ...(PUBLIC_URL?.startsWith('https:') && { 'strict-transport-security': 'max-age=15552000' }),
  };
}
