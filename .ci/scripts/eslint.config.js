import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: {globals: globals.browser},
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-var': 'error',
      'prefer-const': 'error',
      'max-lines': ['error', 500],
      'max-lines-per-function': ['error', 80],
      // Users' text must stay text.
      'no-restricted-properties': [
        'error',
        {property: 'innerHTML'},
        {property: 'outerHTML'},
        {property: 'insertAdjacentHTML'},
      ],
    },
  },
];
