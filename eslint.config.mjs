import js from '@eslint/js';

export default [
  { ignores: ['.tools', '.ai', '**/testdata'] },
  js.configs.recommended,
  {
    files: ['**/*.js'],
    languageOptions: { sourceType: 'script' },
    rules: {
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      // The in-page files share one scope, and tsc knows its names and the DOM's.
      'no-undef': 'off',
      'no-unused-vars': ['error', { vars: 'local', argsIgnorePattern: '^_$' }],
    },
  },
  {
    files: ['internal/inpage/isolated/*.js', 'internal/inpage/page/hook/*.js'],
    // A variable that one file declares, another may assign.
    rules: { 'prefer-const': 'off', 'no-unassigned-vars': 'off' },
  },
];
