import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { oneWayImports } from './scripts/importRules.js';

const TESTS = ['**/*.test.{ts,tsx}', 'tests/**'];
const INEXACT_MATH = [
  'sin',
  'cos',
  'tan',
  'asin',
  'acos',
  'atan',
  'atan2',
  'exp',
  'log',
  'pow',
  'hypot',
  'cbrt',
];

export default defineConfig(
  { ignores: ['build', 'dist', 'python', 'data'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] },
  },
  {
    files: ['{src,workers,wasm,bench}/**/*.{ts,tsx}'],
    ignores: TESTS,
    plugins: { separatrix: { rules: { 'one-way-imports': oneWayImports } } },
    rules: {
      'separatrix/one-way-imports': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    // Browser and Node must agree to the bit, and these functions differ between engines.
    files: ['src/{engine,solver,formats/nsfsim}/**/*.ts'],
    ignores: TESTS,
    rules: {
      'no-restricted-properties': [
        'error',
        ...INEXACT_MATH.map((property) => ({ object: 'Math', property })),
      ],
    },
  },
  { files: ['src/web/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  { files: TESTS, rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
