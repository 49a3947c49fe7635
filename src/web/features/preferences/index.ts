export { flushPreferences, refreshPreferences } from './account';
export { usePreference, type Preference } from './usePreference';
