/** The package's version, for code that cannot read package.json. A test holds the two together. */
export const VERSION = '0.1.0';
