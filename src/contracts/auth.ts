import { z } from 'zod';
import { LIMITS } from '../model/platform/limits';
import { contract } from './contract';
import { line, optionalLine, requiredLine, text, TokenQuery } from './fields';

export const User = z.object({
  id: z.string(),
  email: z.string(),
  first_name: z.string(),
  last_name: z.string(),
  organization: z.string(),
});
export type User = z.infer<typeof User>;

/** A page names in it the user whom it shows. Tabs share one cookie, and another may have logged in since. */
export const SHOWN_USER_HEADER = 'x-shown-user';

export const Email = text('E-mail')
  .trim()
  .toLowerCase()
  .min(1, { error: 'E-mail is required', abort: true })
  .max(LIMITS.emailLength, { error: 'E-mail is too long', abort: true })
  .regex(z.regexes.html5Email, 'Enter a valid e-mail address');

const Password = text('Password').max(
  LIMITS.passwordMaxLength,
  `Password must be at most ${LIMITS.passwordMaxLength} characters long`,
);
export const NewPassword = Password.min(
  LIMITS.passwordMinLength,
  `Password must be at least ${LIMITS.passwordMinLength} characters long`,
);

export const register = contract({
  route: 'POST /auth/user/',
  summary: 'Create an account and its first workspace',
  access: 'anyone',
  body: z.object({
    email: Email,
    password: NewPassword,
    first_name: requiredLine('First name'),
    last_name: optionalLine('Last name'),
    organization: optionalLine('Organization', 200),
    invite: line('Invite').nullish().describe('The token of an invite link, which this call accepts'),
  }),
  status: 201,
  reply: User.extend({ verification_required: z.boolean() }),
});

export const currentUser = contract({
  route: 'GET /auth/user/',
  summary: 'Read the current user; 403 means not logged in',
  access: 'userOrKey',
  status: 200,
  reply: User,
});

export const logIn = contract({
  route: 'POST /auth/login/',
  summary: 'Log in, setting the session cookie',
  access: 'anyone',
  body: z.object({ email: Email, password: Password.min(1, 'Password is required') }),
  status: 200,
  reply: User,
});

export const logOut = contract({
  route: 'POST /auth/logout/',
  summary: 'End the session',
  access: 'anyone',
  status: 204,
});

export const verifyEmail = contract({
  route: 'POST /auth/verify/',
  summary: 'Confirm an e-mail address; safe to repeat',
  access: 'anyone',
  query: TokenQuery,
  status: 200,
  reply: z.object({
    email: z.string(),
    invited_to: z
      .string()
      .nullable()
      .describe('The id of the workspace that the account joined on registering'),
  }),
});

export const resendVerification = contract({
  route: 'POST /auth/verify/resend/',
  summary: 'Mail a new confirmation link, if the address has an unconfirmed account',
  access: 'anyone',
  body: z.object({ email: Email }),
  status: 204,
});

export const requestPasswordReset = contract({
  route: 'POST /auth/password_reset/',
  summary: 'Mail a password-reset link, if the address has an account',
  access: 'anyone',
  body: z.object({ email: Email }),
  status: 204,
});

export const resetPassword = contract({
  route: 'POST /auth/password_reset/confirm/',
  summary: 'Set a password with the token of a reset link, ending every session',
  access: 'anyone',
  body: z.object({ token: requiredLine('Token'), password: NewPassword }),
  status: 204,
});

export const changePassword = contract({
  route: 'POST /auth/password/',
  summary: 'Change the password, ending every other session',
  access: 'user',
  body: z.object({
    current_password: Password.min(1, 'Current password is required'),
    password: NewPassword,
  }),
  status: 204,
});
