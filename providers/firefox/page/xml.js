// Firefox draws the tree of an XML document that has no style where no script can read it. This shows its source instead.

function showPlainXML() {
  if (!(document instanceof XMLDocument) || window !== top) return;
  document.addEventListener('DOMContentLoaded', () => {
    const isDrawn = (/** @type {Element} */ el) => el instanceof HTMLElement || el instanceof SVGElement || el instanceof MathMLElement || el.localName === 'parsererror';
    if (document.styleSheets.length || [...document.getElementsByTagName('*')].some(isDrawn)) return;
    const [html, body, source] = ['html', 'body', 'pre'].map((name) => document.createElementNS('http://www.w3.org/1999/xhtml', name));
    source.textContent = new XMLSerializer().serializeToString(document.documentElement);
    html.appendChild(body).append(source);
    document.documentElement.replaceWith(html);
  });
}
