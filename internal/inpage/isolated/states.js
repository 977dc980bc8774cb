// States and values. A state is always a word of ours, never the page's text.

const VALUE_ROLES = setOf('combobox listbox meter progressbar scrollbar searchbox slider spinbutton textbox');
const CHECKABLE_ROLES = setOf('checkbox menuitemcheckbox menuitemradio radio switch');

/** Inputs whose value has a fixed form, with an example of it. @type {Map<string, string>} */
const FORMATTED_INPUTS = new Map(Object.entries({
  color: '#1a2b3c', date: '2031-04-09', 'datetime-local': '2031-04-09T14:30', month: '2031-04',
  range: '50', time: '14:30', week: '2031-W15',
}));

/** Fields that stay secret when a "show password" button changes their type. @type {WeakSet<Element>} */
const passwords = new WeakSet();

/** The fields that a secret was typed into, and what stands for it. @type {WeakMap<Element, {text: string, placeholder: string}>} */
const secretFields = new WeakMap();

/** With no placeholder, the text has no secret. @type {(field: Element, text: string, placeholder: string) => void} */
function hideSecretIn(field, text, placeholder) {
  if (placeholder) secretFields.set(field, { text, placeholder });
}

/**
 * Go hides a secret that it finds whole. This hides one that the field has formatted, filtered or cut.
 * @type {(field: Element, value: string) => string}
 */
function withoutSecret(field, value) {
  const secret = secretFields.get(field);
  if (!secret || value.includes(secret.text)) return value;
  const [held, given] = [value, secret.text].map((text) => [...text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')]);
  let at = 0;
  const isPart = held.length > 0 && held.every((char) => (at = given.indexOf(char, at) + 1) > 0);
  const sharesRun = held.some((_, i) => i + 4 <= held.length && given.join('').includes(held.slice(i, i + 4).join('')));
  if (isPart || sharesRun) return secret.placeholder;
  if (value) secretFields.delete(field);
  return value;
}

/** Whether a field is, or was ever seen to be, a secret one. @type {(el: Element) => boolean} */
function isPassword(el) {
  if (!isTextField(el)) return false;
  if (props(el).type === 'password' || /-password/.test(attr(el, 'autocomplete') ?? '')
    || styleOf(el).getPropertyValue('-webkit-text-security') !== 'none') passwords.add(el);
  return passwords.has(el);
}

/** @param {Element} el @returns {el is HTMLInputElement | HTMLTextAreaElement} */
const isTextField = (el) => tagOf(el) === 'textarea' || tagOf(el) === 'input' && !/^(button|checkbox|file|hidden|image|radio|reset|submit)$/.test(props(el).type);

/** @type {(el: Element) => boolean} */
function isDisabled(el) {
  const stated = closest(el, (outer) => /^(true|false)$/.test(attr(outer, 'aria-disabled') ?? ''));
  return matches(el, ':disabled') || stated !== null && attr(stated, 'aria-disabled') === 'true';
}

/** @type {(el: Element) => boolean} */
const isReadOnly = (el) => isTextField(el) && el.readOnly || attr(el, 'aria-readonly') === 'true';

/** Returns a control's value as a person sees it, and never a password. @type {(el: Element, role: string) => string} */
function shownValue(el, role) {
  const tag = tagOf(el);
  if (tag === 'input' && props(el).type === 'file') return [...props(el).files].map((file) => file.name).join(', ');
  if (!VALUE_ROLES.has(role) || isPassword(el)) return '';
  if (tag === 'select') return [...props(el).selectedOptions].map((option) => option.label).join(', ');
  const stated = ariaOf(el, 'aria-valuetext');
  if (stated) return stated;
  if (isFillable(el)) return withoutSecret(el, textIn(el));
  if (tag === 'progress' || tag === 'meter') return attr(el, 'value') ?? '';
  if (role === 'textbox' || role === 'searchbox') return (props(el).innerText ?? '').trim();
  return ariaOf(el, 'aria-valuenow') ?? '';
}

/**
 * Returns the states in the order in which a snapshot prints them.
 * @param {Element} el
 * @param {string} role
 * @param {boolean} disabled by an ancestor's aria-disabled
 * @returns {string[]}
 */
function statesOf(el, role, disabled) {
  const tag = tagOf(el);
  /** @type {string[]} */
  const states = [];
  /** @type {(state: string, holds: unknown) => void} */
  const add = (state, holds) => { if (holds) states.push(state); };
  /** @type {(name: string) => string | null} */
  const aria = (name) => ariaOf(el, `aria-${name}`);

  if (role === 'heading') states.push(`level=${parseInt(aria('level') ?? '') || parseInt(tag.slice(1)) || 2}`);
  if (tag === 'input') {
    const { type } = props(el);
    add(`type=${type}`, type === 'file' || type !== 'range' && FORMATTED_INPUTS.has(type));
  }
  add('multiline', role === 'textbox' && tag !== 'input' && (tag === 'textarea' || aria('multiline') === 'true'));
  if (isPassword(el)) {
    states.push('password');
    add('filled', props(el).value);
  }
  if (CHECKABLE_ROLES.has(role)) {
    const native = tag === 'input' && /checkbox|radio/.test(props(el).type);
    const mixed = native ? props(el).indeterminate : aria('checked') === 'mixed';
    add('mixed', mixed);
    add('checked', !mixed && (native ? props(el).checked : aria('checked') === 'true'));
  }
  add('selected', tag === 'option' ? props(el).selected : aria('selected') === 'true');
  add('pressed', aria('pressed') === 'true');
  add('mixed', aria('pressed') === 'mixed');
  const expanded = tag === 'summary' ? String(props(el).parentElement?.open) : aria('expanded');
  add('expanded', expanded === 'true');
  add('collapsed', expanded === 'false');
  add('current', aria('current') && aria('current') !== 'false');
  const sort = aria('sort');
  add(`sort=${sort}`, sort === 'ascending' || sort === 'descending');
  add('busy', aria('busy') === 'true');
  if (!CONTROL_ROLES.has(role)) return states;

  const popup = role === 'combobox' ? null : aria('haspopup')?.replace('true', 'menu');
  add(`opens=${popup}`, /^(menu|listbox|tree|grid|dialog)$/.test(popup ?? ''));
  add('disabled', disabled || aria('disabled') === 'true' || tag !== 'a' && matches(el, ':disabled'));
  if (role !== 'link') {
    add('readonly', isReadOnly(el));
    add('required', props(el).required === true || aria('required') === 'true');
    add('invalid', aria('invalid') && aria('invalid') !== 'false' || matches(el, ':user-invalid'));
  }
  return states;
}

/** The tab's origin and this document's address, read once per call. @type {{origin: string, page: string} | undefined} */
let linkBase;

/** Returns a link's target in its shortest form that needs no base but the tab's URL. @type {(el: Element) => string} */
function linkTarget(el) {
  const { href } = props(el);
  const url = typeof href === 'string' ? href : URL.parse(href?.baseVal ?? '', doc.baseURI)?.href ?? '';
  if (!href || url.startsWith('javascript:')) return '';
  linkBase ??= { origin: `${[...location.ancestorOrigins].pop() ?? location.origin}/`, page: `${location.href.split('#')[0]}#` };
  if (url.startsWith(linkBase.page)) return url.slice(linkBase.page.length - 1).replace(/^#$/, '');
  if (url.startsWith(linkBase.origin) && url[linkBase.origin.length] !== '/') return url.slice(linkBase.origin.length - 1);
  // Leave out a payload, and a user name and password.
  return url.replace(/^(data:|blob:).*/s, '$1').replace(/^(\w+:\/\/)[^/?#]*@/, '$1');
}
