// Prints the number of o200k tokens on standard input.
const { countTokens } = require('gpt-tokenizer');

console.log(countTokens(require('node:fs').readFileSync(0, 'utf8')));
