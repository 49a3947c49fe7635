/** The highest first. */
export const ROLES = ['OWNER', 'EDITOR', 'VIEWER'] as const;
export type Role = (typeof ROLES)[number];

/** The roles that an owner can hand out. A workspace has exactly one owner. */
export const GUEST_ROLES = ['EDITOR', 'VIEWER'] as const;
export type GuestRole = (typeof GUEST_ROLES)[number];

export const ROLE_NAMES: Record<Role, string> = { OWNER: 'Owner', EDITOR: 'Editor', VIEWER: 'Viewer' };

/** For the middle of a sentence. */
export const ROLE_PHRASES: Record<Role, string> = {
  OWNER: 'the owner',
  EDITOR: 'an editor',
  VIEWER: 'a viewer',
};

export function canWrite(role: Role | null): boolean {
  return role === 'OWNER' || role === 'EDITOR';
}

export function isPromotion(held: Role | null, offered: Role): boolean {
  return held === null || ROLES.indexOf(offered) < ROLES.indexOf(held);
}
