// Expected names are those of accname 1.2 and HTML-AAM.

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { loadPage } from './page.mjs';
import { nameOf } from '../isolated/aria/names.js';
import { roleOf } from '../isolated/aria/roles.js';

const cases = {
  'accname: precedence': [
    ['<button id=it aria-labelledby=a aria-label=Label title=Title>Content</button><p id=a>Reference', 'Reference'],
    ['<button id=it aria-label=Label title=Title>Content</button>', 'Label'],
    ['<button id=it title=Title>Content</button>', 'Content'],
    ['<button id=it title=Title> </button>', 'Title'],
    ['<button id=it aria-label=" ">Content</button>', 'Content'],
    ['<button id=it aria-labelledby=missing aria-label=Label></button>', 'Label'],
    ['<label>Native <input id=it aria-label=Label></label>', 'Label'],
  ],
  'accname: aria-labelledby': [
    ['<input id=it aria-labelledby="b missing a"><i id=a>name</i><i id=b>First</i>', 'First name'],
    ['<button id=it aria-label=Delete aria-labelledby="it a"></button><a id=a href=/>notes.pdf</a>', 'Delete notes.pdf'],
    ['<input id=it aria-labelledby=a><i id=a aria-labelledby=b>Near</i><i id=b>Far</i>', 'Near'],
    ['<button id=it aria-labelledby=a>One</button><button id=a aria-labelledby=it>Two</button>', 'Two'],
    ['<input id=it aria-labelledby=a><p id=a hidden>All <i hidden>of it</i></p>', 'All of it'],
    ['<input id=it aria-labelledby=a><p id=a>Shown <i hidden>only</i></p>', 'Shown'],
  ],
  'accname: content': [
    ['<a id=it href=/>\n  Green \t tea </a>', 'Green tea'],
    ['<a id=it href=/>Tea<b>pot</b></a>', 'Teapot'],
    ['<a id=it href=/><div>Tea</div><div>pot</div></a>', 'Tea pot'],
    ['<a id=it href=/>Tea<br>pot</a>', 'Tea pot'],
    ['<a id=it href=/><img alt=Home> page</a>', 'Home page'],
    ['<a id=it href=/><i aria-label=Close>x</i></a>', 'Close'],
    ['<button id=it>Save <i aria-hidden=true>icon</i></button>', 'Save'],
    ['<button id=it>Save <i style="display: none">draft</i></button>', 'Save'],
    ['<button id=it>Save <i style="visibility: hidden">draft</i></button>', 'Save'],
    ['<button id=it>Save <style>b {}</style></button>', 'Save'],
    ['<nav id=it>Not named by its content</nav>', ''],
  ],
  'accname: a control within a label gives its value': [
    ['<label><input id=it type=checkbox> Flash <input value=5 aria-label=Count> times</label>', 'Flash 5 times'],
    ['<label><input id=it type=checkbox> Every <select><option>day<option selected>week</select></label>', 'Every week'],
    ['<label><input id=it type=checkbox> At <i role=slider aria-valuenow=3 aria-valuetext=noon></i></label>', 'At noon'],
    ['<label><input id=it type=checkbox> At <i role=slider aria-valuenow=3></i></label>', 'At 3'],
    ['<label>City <input id=it value=Oslo></label>', 'City'],
  ],
  'HTML-AAM': [
    ['<label for=it>First</label><input id=it><label for=it>name</label>', 'First name'],
    ['<label for=other>Other <input id=it></label>', ''],
    ['<input id=it title=Title placeholder=Placeholder>', 'Title'],
    ['<input id=it placeholder=Placeholder>', 'Placeholder'],
    ['<input id=it type=button value=Go>', 'Go'],
    ['<input id=it type=submit>', 'Submit'],
    ['<input id=it type=reset>', 'Reset'],
    ['<input id=it type=image alt=Search title=Title>', 'Search'],
    ['<img id=it alt=Teapot title=Title>', 'Teapot'],
    ['<img id=it title=Title>', 'Title'],
    ['<fieldset id=it><legend>First</legend><legend>Second</legend></fieldset>', 'First'],
    ['<table id=it><caption>Prices</caption><tr><td>1</table>', 'Prices'],
    ['<select><option id=it label=Short>Long</select>', 'Short'],
  ],
  'SVG-AAM': [
    ['<svg id=it><title>Chart</title><desc>Long</desc></svg>', 'Chart'],
  ],
  'departures from the specifications, for an agent': [
    ['<div id=it role=menuitem>File <div role=menu>Open</div></div>', 'File'],
    ['<label><input id=it type=checkbox> Keep <input type=password value=secret></label>', 'Keep'],
    ['<input id=it type=file multiple>', 'Choose Files'],
  ],
};

for (const [rule, rows] of Object.entries(cases)) {
  describe(rule, () => {
    for (const [html, name] of rows) {
      it(html, () => {
        const subject = loadPage(html);
        assert.equal(nameOf(subject, roleOf(subject)).name, name);
      });
    }
  });
}
