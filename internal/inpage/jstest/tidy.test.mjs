// Expected trees follow docs/snapshots.md: each text is said once, and no control is lost.

import assert from 'node:assert/strict';
import { it } from 'node:test';
import { loadPage, window } from './page.mjs';
import { tidy } from '../isolated/snapshot/tidy.js';

const { document } = window;
loadPage('<label>Email (required)</label><dialog><button></button></dialog>');
const label = document.querySelector('label');

const item = (role, name, children = [], more = {}) => ({ node: document.body, role, name, children, states: [], ...more });
const text = (name, more) => item('text', name, [], { prose: true, ...more });
const control = (role, name, children = [], more = {}) => item(role, name, children, { control: true, ...more });
const clickable = (why, children, role = 'clickable') => control(role, '', children, { clickable: why });
const link = (name) => control('link', name);

/** Writes items as: role "name" =value [states] * (children), where * is a ref. */
const outline = (items) => items.map(({ role, name, value, states, control, children }) => [
  role, name && `"${name}"`, value && `=${value}`, states.length && `[${states}]`, control && '*', children.length && `(${outline(children)})`,
].filter(Boolean).join(' ')).join(', ');

const cases = [
  ['an empty container goes', [item('navigation', '')], ''],
  ['an empty frame stays', [item('iframe', '')], 'iframe'],
  ['a nameless wrapper gives way', [item('group', '', [link('A'), link('B')])], 'link "A" *, link "B" *'],
  ['a named one stays', [item('group', 'Size', [link('A')])], 'group "Size" (link "A" *)'],
  ['so does one with a state', [item('group', '', [link('A')], { states: ['busy'] })], 'group [busy] (link "A" *)'],
  ['so does one where the walk stopped', [item('group', '', [], { partial: true })], 'group'],
  ['a list item gives way to its one link', [item('list', '', [item('listitem', '', [link('A')])])], 'list (link "A" *)'],
  ['a block of text is one line', [item('heading', '', [text('Green'), text('tea')])], 'heading "Green tea"'],
  ['an empty cell keeps its place', [item('row', '', [item('cell', ''), item('cell', '', [text('2')])])], 'row (cell, cell "2")'],
  ['an empty row goes', [item('row', '', [item('cell', ''), item('cell', '')])], ''],

  ['a name from content is not repeated', [control('button', 'Save', [text('Save')], { fromContent: true })], 'button "Save" *'],
  ['content that the name leaves out stays', [control('button', 'Cart', [text('3 items')])], 'button "Cart" * (text "3 items")'],
  ['but not a lone symbol', [control('button', 'Close', [text('×')])], 'button "Close" *'],
  ['a control in a control stays', [control('tab', 'A Close', [text('A'), control('button', 'Close')], { fromContent: true })], 'tab "A Close" * (button "Close" *)'],
  ['a custom drop-down shows its value', [control('combobox', 'Size', [text('Large')])], 'combobox "Size" =Large *'],
  ['a heading stands for the name that it gives', [item('navigation', 'Shop', [item('heading', '', [text('Shop')])])], 'navigation (heading "Shop")'],
  ['but a dialog keeps its name', [item('dialog', 'Pay', [item('heading', '', [text('Pay')]), link('A')])], 'dialog "Pay" (link "A" *)'],
  ['a label says only what the name does not', [text('Email', { node: label }), text('(required)', { node: label }), text('Email')],
    'text "(required)", text "Email"', { labels: new Map([[label, 'Email']]) }],
  ['a modal dialog makes other controls inert', [link('A'), control('button', 'OK', [], { node: document.querySelector('button') })],
    'link "A" [inert] *, button "OK" *', { blocker: document.querySelector('dialog') }],

  ['a clickable is named by its text', [clickable('pointer', [text('Blue'), text('plan')])], 'clickable "Blue plan" *'],
  ['or by its first line, if that is long', [clickable('pointer', [text('Plan'), text('x'.repeat(120))])], `clickable "Plan" * (text "${'x'.repeat(120)}")`],
  ['a card with a link in it keeps both refs', [clickable('pointer', [text('Plan'), link('More')])], 'clickable "Plan" * (link "More" *)'],
  ['a wrapper of a control is not clickable', [clickable('pointer', [link('A')])], 'link "A" *'],
  ['nor is a listener around a field', [clickable('listener', [text('Order'), control('textbox', 'Name')])], 'text "Order", textbox "Name" *'],
  ['a list that listens leaves the refs to its rows', [clickable('listener', [clickable('row', [text('A')], 'listitem'), clickable('row', [link('B')], 'listitem')], 'list')],
    'list (listitem "A" *, link "B" *)'],
];

for (const [name, items, expected, walk] of cases) {
  it(name, () => assert.equal(outline(tidy(items, { labels: new Map(), ...walk })), expected));
}
