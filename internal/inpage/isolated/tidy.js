// Takes the wrappers and repetitions out of a raw tree, so that each text is
// said once.

/** Roles that stand in the place of "text" when text is all they hold. */
const BLOCK_ROLES = setOf('alert blockquote cell columnheader gridcell heading listitem log math note rowheader status term timer tooltip');

/** Roles that say nothing unless they have a name. */
const WRAPPER_ROLES = setOf('application figure form group region term');

const CELL_ROLES = setOf('cell columnheader gridcell rowheader');

/** Roles that are worth a line with nothing in them. A cell keeps its row in step with the others. */
const STANDALONE_ROLES = new Set([...CELL_ROLES, 'iframe', 'progressbar']);

/** The longest content that still reads as the name of a clickable element. */
const CLICKABLE_NAME_LIMIT = 120;

/**
 * Works from the leaves up, and changes the items. It needs the whole walk: a label
 * or a modal dialog can come after what it affects.
 * @type {(items: Item[], walk: Walk) => Item[]}
 */
function tidy(items, walk) {
  /** @type {Item[]} */
  const kept = [];
  for (const item of items) {
    if (item.role === 'text') {
      if (!isLabelText(item, walk)) kept.push(item);
      continue;
    }
    // The text of a heading or a cell is its name, whatever else it labels.
    const onlyText = BLOCK_ROLES.has(item.role) && !item.name && item.children.every((child) => child.role === 'text');
    if (!onlyText) item.children = tidy(item.children, walk);
    if (item.control && walk.blocker && !item.states?.includes('inert') && !encloses(walk.blocker, elementOf(item.node))) item.states?.push('inert');
    for (const result of simplify(item)) kept.push(result);
  }
  return kept;
}

/** Whether a text is in a label, and the name that the label gave says it already. @type {(item: Item, walk: Walk) => boolean} */
function isLabelText(item, walk) {
  if (!walk.labels.size) return false;
  const label = closest(elementOf(item.node), (el) => walk.labels.has(el));
  return label !== null && (walk.labels.get(label) ?? '').includes(item.name);
}

/** Returns what stands in an item's place. Its children are tidy already. @type {(item: Item) => Item[]} */
function simplify(item) {
  if (item.partial) return [item];
  if (CONTROL_ROLES.has(item.role)) return [simplifyControl(item)];
  if (item.clickable) withdrawIfDelegating(item);
  if (item.role === 'clickable') return item.clickable ? [nameClickable(item)] : simplify({ ...item, role: 'group' });
  dropEcho(item);

  const { children, role } = item;
  // A block of nothing but text becomes one line.
  if (!item.name && !item.scrolls && children.length && children.every((child) => child.role === 'text')
    && (BLOCK_ROLES.has(role) && (children.length === 1 || role === 'heading' || CELL_ROLES.has(role)) || item.clickable && BLOCK_ROLES.has(role))) {
    return [{ ...item, name: children.map((child) => child.name).join(' '), prose: true, children: [] }];
  }
  if (item.control || item.name || item.value) return [item];
  if (role === 'row' && children.every((cell) => !cell.name && !cell.control && !cell.children.length)) return [];
  if (!children.length) return STANDALONE_ROLES.has(role) ? [item] : [];
  if (item.states?.length) return [item];
  const holdsOne = children.length === 1 || role === 'listitem' && children.length === 2 && children[1].role === 'list';
  return WRAPPER_ROLES.has(role) || holdsOne && (role === 'listitem' || role === 'cell' || role === 'gridcell') ? children : [item];
}

/** Keeps the content of a control that its name does not cover. @type {(item: Item) => Item} */
function simplifyControl(item) {
  /** @type {(child: Item) => Item[]} */
  const unsaid = (child) => {
    if (child.control || child.role === 'iframe' || NAME_BARRIERS.has(child.role)) return [child];
    if (child.children.length) return item.fromContent ? child.children.flatMap(unsaid) : [child];
    return item.fromContent || item.name.includes(child.name) || item.name && /^[\p{S}\p{P}]$/u.test(child.name) ? [] : [child];
  };
  item.children = item.children.flatMap(unsaid);
  // What a custom drop-down shows is its value.
  if (item.role === 'combobox' && !item.value && item.children.length === 1 && item.children[0].role === 'text') {
    item.value = item.children[0].name;
    item.children = [];
  }
  return item;
}

/** Removes a container's name, or its first line, if they say the same. @param {Item} item */
function dropEcho(item) {
  const at = item.name ? item.children.slice(0, 3).findIndex((child) => child.name === item.name && !child.control && !child.children.length) : -1;
  if (at < 0) return;
  if (item.children[at].role === 'heading' && !item.role.endsWith('dialog')) item.name = '';
  else item.children.splice(at, 1);
}

/** @type {(items: Item[]) => Item[]} */
const descendants = (items) => items.flatMap((item) => item.children.length ? [item, ...descendants(item.children)] : item);

/** Withdraws "clickable" from an element that only listens for the controls in it. @param {Item} item */
function withdrawIfDelegating(item) {
  const all = descendants(item.children);
  const controls = all.filter((inner) => inner.control);
  const ownText = all.some((inner) => !inner.control && inner.name);
  // On a list or table the click is meant for one row, so the rows get the refs.
  const passesToRows = item.role === 'list' || item.role === 'table';
  if (passesToRows) {
    for (const part of item.children) {
      if ((part.role === 'listitem' || part.role === 'row') && !descendants([part]).some((inner) => inner.control)) part.control = true;
    }
  }
  const delegates = item.clickable === 'listener'
    && (controls.length > 3 || controls.some((inner) => VALUE_ROLES.has(inner.role)) || all.length > 30 || item.role.endsWith('dialog'));
  if (passesToRows || delegates || controls.length && !ownText && !item.name) {
    item.clickable = undefined;
    item.control = item.scrolls;
  }
}

/** Names a clickable element by its text: all of it if short, else the first line. @type {(item: Item) => Item} */
function nameClickable(item) {
  const all = descendants(item.children);
  const text = all.map((inner) => inner.name).filter(Boolean).join(' ');
  if (!all.some((inner) => inner.control || inner.role === 'iframe') && text.length <= CLICKABLE_NAME_LIMIT) {
    if (text && item.name && !item.name.includes(text) && attr(elementOf(item.node), 'aria-label')) return item;
    return { ...item, name: item.name.includes(text) ? item.name : text, children: [] };
  }
  const at = item.children.findIndex((child) => child.control || child.prose);
  const first = item.children[at];
  if (item.name || !first || first.control) return item;
  return { ...item, name: first.name, prose: true, children: item.children.toSpliced(at, 1) };
}
