export { flushPreferences, usePreference } from './usePreference';
