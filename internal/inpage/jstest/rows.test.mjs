import assert from 'node:assert/strict';
import { test } from 'node:test';
import './page.mjs';
import { showsAnother, tokenize } from '../isolated/snapshot/rows.js';

const tokens = (row) => tokenize(row.replaceAll('|', '\n'));

for (const [name, before, now, others, ownDoing, want] of [
  ['the next order', 'Order 101|Unpaid', 'Order 111|Unpaid', ['Order 102|Unpaid'], false, true],
  ['the last row after its deletion', 'Order 103|Unpaid', 'Order 104|Unpaid', ['Order 102|Unpaid'], true, true],
  ['a key of two parts', 'Tea 1|Red', 'Tea 1|Green', ['Tea 1|Blue', 'Tea 2|Red'], false, true],
  ['another item under a rank', '1|Assam', '1|Sencha', ['2|Sencha'], true, true],
  ['a count in the only text', 'Apples: 3', 'Apples: 4', ['Pears: 3'], true, false],
  ['its own status', 'Order 101|Unpaid', 'Order 101|Paid', ['Order 102|Sent'], true, false],
  ['a price that moves', 'ACME|10.25', 'ACME|11.50', ['GLOBEX|3.10'], false, false],
]) {
  test(`${name} is ${want ? 'another' : 'the same'} row`, () => {
    assert.equal(showsAnother(tokens(before), tokens(now), others.map(tokens), ownDoing), want);
  });
}
