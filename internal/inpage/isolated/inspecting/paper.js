// The paper that a caller asks for, in place of the page's own.

import { doc } from '../dom/nodes.js';
import { Refuse } from '../dom/refuse.js';

/** @type {CSSStyleSheet | undefined} */
let sheet;

/** @param {{size: string, margin: string}} values of an @page rule; with neither, the page has its own again */
export function setPaper(values) {
  if (sheet) doc.adoptedStyleSheets.splice(doc.adoptedStyleSheets.indexOf(sheet) >>> 0, 1);
  sheet = undefined;
  if (!values.size && !values.margin) return;
  // A style element would be subject to the page's content security policy.
  const ours = new CSSStyleSheet();
  ours.insertRule('@page {}');
  const { style } = /** @type {CSSPageRule} */ (ours.cssRules[0]);
  for (const [name, value] of Object.entries(values)) {
    style.setProperty(name, value, 'important');
    if (value && !style.getPropertyValue(name)) {
      throw new Refuse('invalid', `${JSON.stringify(value)} is no ${name === 'size' ? 'paper of CSS, which has A3 to A5, B4, B5, letter, legal and ledger, each also as in A4 landscape, and sizes such as 80mm 200mm' : 'margin of CSS, such as 20mm or 1in 0.5in'}`);
    }
  }
  doc.adoptedStyleSheets.push(sheet = ours);
}
