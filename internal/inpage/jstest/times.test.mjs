import assert from 'node:assert/strict';
import { it } from 'node:test';
import { loadPage, window } from './page.mjs';
import { tellTimes } from '../isolated/inspecting/times.js';

const cases = {
  en: [['3 minutes ago', 'Saved a few seconds ago', 'Due tomorrow', 'just now', 'May 4', '4 Sep'], ['3 items', 'Known issues', 'May I help?']],
  de: [['vor 3 Minuten', 'Gestern', 'am 4. Mai', '3 minutes ago'], ['3 Artikel', 'vor Ort']],
  ja: [['3 分前', '昨日更新'], ['保存しました']],
};

for (const [language, [times, others]] of Object.entries(cases)) {
  it(`times are told in ${language}`, () => {
    loadPage('');
    window.document.documentElement.lang = language;
    const texts = [...times, ...others];
    const told = tellTimes({ texts });
    assert.deepEqual(texts.filter((_, i) => told[i]), times);
  });
}
