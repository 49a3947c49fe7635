export { flushPreferences } from './account';
export { usePreference, type Preference } from './usePreference';
