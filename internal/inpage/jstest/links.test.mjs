import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { loadPage } from './page.mjs';
import { linkTarget } from '../isolated/dom/links.js';

describe('the target of a link', () => {
  for (const [html, target] of [
    ['<a id=it href="#str.split">', '#str.split'],
    ['<a id=it href="/#green tea">', '#green%20tea'],
    ['<a id=it href="#">', ''],
    ['<base href="/shop/"><a id=it href="#tea">', '/shop/#tea'],
    ['<div id=it role=link href="#tea">', ''],
    ['<a id=it href="http://localhost/tea?cups=2">', '/tea?cups=2'],
    ['<a id=it href="http://user:word@127.0.0.1/tea">', 'http://127.0.0.1/tea'],
    ['<a id=it href="data:text/plain,tea">', 'data:'],
    ['<a id=it href="javascript:brew()">', ''],
  ]) it(html, () => assert.equal(linkTarget(loadPage(html)), target));
});
