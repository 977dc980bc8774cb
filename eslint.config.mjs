import js from '@eslint/js';
import { importX } from 'eslint-plugin-import-x';
import globals from 'globals';

const ISOLATED = 'internal/inpage/isolated';
const HOOK = 'internal/inpage/page/hook';

/** The folders of the isolated script. Each may import from those before it, and api.js from all. */
const LAYERS = ['dom', 'aria', 'snapshot', 'watching', 'acting', 'inspecting'];

/** Lets the files of a folder import only from it and from some folders beside it. */
const importsOnly = (files, others) => ({
  files: [files],
  rules: {
    'no-restricted-imports': ['error', {
      patterns: [{
        regex: `^(?!(${['\\.', ...others].join('|')})/[\\w-]+\\.js$)`,
        message: 'It is outside this layer and those below it.',
      }],
    }],
  },
});

export default [
  { ignores: ['.tools', '.ai', '**/testdata', 'internal/inpage/bundles'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error', 'no-unused-vars': ['error', { argsIgnorePattern: '^_$' }] } },
  {
    files: ['**/*.js'],
    ignores: [`${ISOLATED}/**`, `${HOOK}/**`],
    languageOptions: { sourceType: 'script' },
    // Go puts these scripts into a scope of its making, and tsc knows the names there.
    rules: { 'no-undef': 'off', 'no-unused-vars': ['error', { vars: 'local', argsIgnorePattern: '^_$' }] },
  },
  {
    files: [`${ISOLATED}/**/*.js`, `${HOOK}/*.js`],
    languageOptions: { globals: globals.browser },
    plugins: { 'import-x': importX },
    rules: { 'import-x/no-cycle': 'error', 'import-x/no-self-import': 'error', 'import-x/no-mutable-exports': 'error' },
  },
  ...LAYERS.map((layer, i) => importsOnly(`${ISOLATED}/${layer}/*.js`, LAYERS.slice(0, i).map((lower) => `\\.\\./${lower}`))),
  importsOnly(`${ISOLATED}/*.js`, LAYERS.map((layer) => `\\./${layer}`)),
  importsOnly(`${HOOK}/*.js`, []),
];
