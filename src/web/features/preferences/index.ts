export { flushPreferences, usePreference, type Preference } from './usePreference';
