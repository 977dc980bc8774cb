// Expected roles are those of HTML-AAM and WAI-ARIA 1.2, with '' for generic and none.

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { loadPage } from './page.mjs';
import { roleOf } from '../isolated/aria/roles.js';

const cases = {
  'HTML-AAM: elements': [
    ['<a id=it href="">x</a>', 'link'],
    ['<a id=it>x</a>', ''],
    ['<map><area id=it href=/></map>', 'link'],
    ['<button id=it></button>', 'button'],
    ['<h4 id=it></h4>', 'heading'],
    ['<nav id=it></nav>', 'navigation'],
    ['<menu id=it></menu>', 'list'],
    ['<ol><li id=it></ol>', 'listitem'],
    ['<fieldset id=it></fieldset>', 'group'],
    ['<output id=it></output>', 'status'],
    ['<progress id=it></progress>', 'progressbar'],
    ['<hr id=it>', 'separator'],
    ['<div id=it></div>', ''],
    ['<img id=it src=a.png>', 'img'],
    ['<img id=it src=a.png alt="">', ''],
    ['<img id=it src=a.png alt="" aria-label=Logo>', 'img'],
  ],
  'HTML-AAM: fields': [
    ['<input id=it>', 'textbox'],
    ['<input id=it type=unheard-of>', 'textbox'],
    ['<input id=it type=email>', 'textbox'],
    ['<input id=it type=search>', 'searchbox'],
    ['<input id=it type=number>', 'spinbutton'],
    ['<input id=it type=range>', 'slider'],
    ['<input id=it type=CHECKBOX>', 'checkbox'],
    ['<input id=it type=radio>', 'radio'],
    ['<input id=it type=image>', 'button'],
    ['<input id=it type=hidden>', ''],
    ['<input id=it list=l><datalist id=l></datalist>', 'combobox'],
    ['<input id=it list=missing>', 'textbox'],
    ['<input id=it type=range list=l><datalist id=l></datalist>', 'slider'],
    ['<textarea id=it></textarea>', 'textbox'],
    ['<select id=it size=1></select>', 'combobox'],
    ['<select id=it size=2></select>', 'listbox'],
    ['<select id=it multiple></select>', 'listbox'],
  ],
  'HTML-AAM: landmarks that depend on a name or a place': [
    ['<section id=it></section>', ''],
    ['<section id=it aria-label=News></section>', 'region'],
    ['<form id=it aria-label=Order></form>', 'form'],
    ['<div><header id=it></header></div>', 'banner'],
    ['<footer id=it></footer>', 'contentinfo'],
    ['<article><div><header id=it></header></div></article>', ''],
    ['<div role=main><footer id=it></footer></div>', ''],
  ],
  'HTML-AAM: tables': [
    ['<table id=it><tr><th>a</table>', 'table'],
    ['<table><tr id=it><th>a</table>', 'row'],
    ['<table><tr><th>a<tr><td id=it>b</table>', 'cell'],
    ['<table role=grid><tr><td id=it>a</table>', 'gridcell'],
    ['<table><tr><th id=it>a<th>b<tr><td>c<td>d</table>', 'columnheader'],
    ['<table><tr><th id=it>a<td>b</table>', 'rowheader'],
    ['<table><tr><th id=it scope=col>a<td>b</table>', 'columnheader'],
    ['<table><tr><th id=it scope=rowgroup>a</table>', 'rowheader'],
  ],
  'WAI-ARIA: the role attribute': [
    ['<a id=it href=/ role=tab></a>', 'tab'],
    ['<div id=it role="unheard-of switch checkbox"></div>', 'switch'],
    ['<div id=it role=BUTTON></div>', 'button'],
    ['<nav id=it role=widget></nav>', 'navigation'], // an abstract role
    ['<h1 id=it role=presentation></h1>', ''],
    ['<button id=it role=none></button>', 'button'], // what takes the focus keeps its role
    ['<ul role=none><li id=it></ul>', ''],
    ['<table role=presentation><tr><th>a<tr><td id=it>b</table>', ''],
  ],
  'departures from the specifications, for an agent': [
    ['<input id=it type=password>', 'textbox'],
    ['<input id=it type=file>', 'button'],
    ['<details><summary id=it></summary></details>', 'button'],
    ['<details><summary></summary><summary id=it></summary></details>', ''],
    ['<iframe id=it role=none></iframe>', 'iframe'],
    ['<span id=it role=doc-noteref></span>', 'link'],
    ['<table id=it><tr><td>one row<td>for layout</table>', ''],
  ],
};

for (const [rule, rows] of Object.entries(cases)) {
  describe(rule, () => {
    for (const [html, role] of rows) {
      it(html, () => assert.equal(roleOf(loadPage(html)), role));
    }
  });
}
