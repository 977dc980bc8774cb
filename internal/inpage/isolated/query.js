// Finding elements by what a test knows of them.

const QUERY_LIMIT = 200;

/** Whether an element takes up room that a person could look at. @type {(el: Element) => boolean} */
const isVisible = (el) => isRendered(el) && (hasArea(el) || styleOf(el).overflow === 'visible' && boxesOf(el).length > 0);

/** Returns the text that an element shows, shadow trees included. @type {(el: Element) => string} */
function visibleText(el) {
  let text = '';
  /** @type {(parent: Element, depth: number) => void} */
  function collect(parent, depth) {
    const style = styleOf(parent);
    const tag = tagOf(parent);
    if (style.display === 'none' || UNRENDERED_TAGS.has(tag) || LEAF_TAGS.has(tag) || depth > DEPTH_LIMIT) return;
    const gap = tag !== 'br' && (style.display === 'inline' || style.display === 'contents') ? '' : ' ';
    const folded = tag === 'details' && !props(parent).open;
    text += gap;
    eachChild(parent, (child) => {
      if (isText(child) && style.visibility === 'visible' && !folded) text += child.data;
      else if (isElement(child) && (!folded || tagOf(child) === 'summary')) collect(child, depth + 1);
    });
    text += gap;
  }
  collect(el, 0);
  return squeeze(text);
}

/** Returns the innermost elements whose text passes a test. @type {(root: Element, test: (text: string) => boolean) => Element[]} */
function innermostWithText(root, test) {
  if (!test(visibleText(root))) return [];
  /** @type {Element[]} */
  const inner = [];
  eachChild(root, (child) => { if (isElement(child)) inner.push(...innermostWithText(child, test)); });
  return inner.length ? inner : [root];
}

/**
 * Names, labels and text match in full if anything does, and else in part, whatever their case.
 * @type {(elements: Element[], wanted: string, textOf: (el: Element) => string) => Element[]}
 */
function bestMatches(elements, wanted, textOf) {
  const texts = elements.map(textOf);
  const exact = elements.filter((_, i) => texts[i] === squeeze(wanted));
  return exact.length ? exact : elements.filter((_, i) => texts[i].toLowerCase().includes(squeeze(wanted).toLowerCase()));
}

/** @typedef {{css?: string, role?: string, name?: string, label?: string, text?: string}} Query */

/** @type {(query: Query) => Element[]} */
function elementsFor({ css, role, name, label, text }) {
  if (css) return selectAll(css);
  if (text) {
    const wanted = squeeze(text).toLowerCase();
    return bestMatches(innermostWithText(doc.documentElement, (whole) => whole.toLowerCase().includes(wanted)), text, visibleText);
  }
  const shown = deepElements(document, true).filter((el) => (role ? roleOf(el) === role : isLabelled(el)) && isShown(el));
  const wanted = role ? name : label;
  return wanted ? bestMatches(shown, wanted, (el) => nameOf(el, roleOf(el)).name || (role ? visibleText(el) : '')) : shown;
}

/** @type {(el: Element) => boolean} */
const isLabelled = (el) => CONTROL_ROLES.has(roleOf(el)) && (hasOwnName(el) || labelsOf(el).length > 0 || attr(el, 'placeholder') !== null);

/** @param {{wanted: Query}} options */
function query({ wanted }) {
  const all = elementsFor(wanted);
  const visible = new Set(all.filter((el) => isVisible(el) || isShown(el) && (tagOf(el) === 'option' || standIn(el))));
  const listed = all.length > QUERY_LIMIT ? [...visible, ...all.filter((el) => !visible.has(el))].slice(0, QUERY_LIMIT) : all;
  return {
    count: all.length,
    matches: listed.map((el) => {
      const role = roleOf(el);
      const identity = identityOf(el);
      return {
        id: idOf(el), role: identity.role, name: identity.name, volatile: isVolatile(el), visible: visible.has(el),
        text: visibleText(el).slice(0, 100_000), value: shownValue(el, role), states: statesOf(el, role, isDisabled(el)),
      };
    }),
  };
}
