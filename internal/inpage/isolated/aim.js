// Finds the point at which a person could reach an element, or the reason why
// there is none.

/**
 * Why an action cannot go ahead. "gone" is for good; "blocked" and "covered" may pass.
 * @typedef {{kind: 'gone' | 'blocked' | 'covered' | 'refused' | 'invalid', reason: string}} Refusal
 * @typedef {{x: number, y: number}} Point
 */

class Refuse extends Error {
  /** @param {Refusal['kind']} kind @param {string} reason */
  constructor(kind, reason) {
    super(reason);
    this.kind = kind;
  }
}

/** Where to scroll an element to, in turn, to get it out from under sticky bars. @type {ScrollLogicalPosition[]} */
const ALIGNMENTS = ['center', 'end', 'start'];

/** The points of a box to try, as fractions of its size. */
const SPOTS = [[.5, .5], [.25, .5], [.75, .5], [.5, .2], [.5, .8], [.08, .2], [.92, .2], [.08, .8], [.92, .8]];

/** Returns the node of a ref, if it is still the same. @type {(binding: Binding) => Node} */
function resolve(binding) {
  const node = nodeOf(binding.id);
  if (!node) throw new Refuse('gone', 'it is no longer in the page');
  // A hidden element has another name or none, and the better reason is that it is hidden.
  const change = isShown(elementOf(node)) ? changeOf(node, binding) : '';
  if (change) throw new Refuse('gone', change);
  return node;
}

/** @type {(el: Element) => boolean} */
const isShown = (el) => isRendered(tagOf(el) === 'option' ? el.closest('select') ?? el : el) || standIn(el) !== undefined;

/** @type {(el: Element, options?: {evenDisabled?: boolean}) => void} */
function requireUsable(el, { evenDisabled } = {}) {
  if (!isShown(el)) throw new Refuse('blocked', 'it is not visible');
  if (!evenDisabled && isDisabled(el)) throw new Refuse('blocked', 'it is disabled');
  const modal = openModal();
  if (modal && !encloses(modal, el)) throw new Refuse('covered', `it is covered by ${mention(modal)}, which is modal`);
  if (closest(el, (outer) => attr(outer, 'inert') !== null)) throw new Refuse('blocked', 'it is inert: the page has turned it off');
}

/** Returns the modal dialog that is on top. @returns {Element | undefined} */
function openModal() {
  const modals = [doc, ...watchedRoots].flatMap((root) => [...root.querySelectorAll('dialog:modal')]);
  // Only the top one is not inert, so only it can be hit.
  return modals.length < 2 ? modals[0] : modals.find((modal) => encloses(modal, elementAt(innerWidth / 2, innerHeight / 2)));
}

/** Describes an element by the nearest thing with a name. @type {(el: Element) => string} */
function mention(el) {
  const named = closest(el, (outer) => hasOwnName(outer) || /dialog|button|link/.test(roleOf(outer)) || styleOf(outer).position === 'fixed') ?? el;
  const role = roleOf(named);
  const name = nameOf(named, role).name || squeeze(props(named).innerText ?? '');
  const id = attr(named, 'id') ?? '';
  const kind = role || `<${tagOf(named).replace(/[^\w-]/g, '')}${/^[\w-]+$/.test(id) ? `#${id}` : ''}>`;
  // Go cuts the name, after it has taken any secret out.
  return name ? `${kind} ${JSON.stringify(name.slice(0, 20_000))}` : kind;
}

/** Whether a click on hit is a click on el. @type {(el: Element, hit: Element | null) => boolean} */
function reaches(el, hit) {
  if (encloses(el, hit)) return true;
  const actor = closest(hit, (outer) => matches(outer, 'label, a[href], button, input, select, textarea'));
  return actor !== null && tagOf(actor) === 'label' && props(actor).control === el;
}

/** Whether hit is a control of its own inside el, which would take the click. @type {(el: Element, hit: Element) => boolean} */
function isNestedControl(el, hit) {
  const inner = closest(hit, (outer) => outer === el || CONTROL_ROLES.has(roleOf(outer)) || listensFor(outer, 'click'));
  return inner !== null && inner !== el && encloses(el, inner);
}

/**
 * Looks for a point as the page is scrolled now.
 * @type {(node: Node, accepts: (hit: Element) => boolean) => {point?: Point, cover?: Element}}
 */
function findPoint(node, accepts) {
  const el = elementOf(node);
  /** @type {{point?: Point, cover?: Element}} */
  const found = {};
  for (const surface of [node, ...isTextField(el) ? [] : labelsOf(el)]) {
    for (const whole of boxesOf(surface).slice(0, 8)) {
      const box = overlap(whole, viewport());
      if (box.right - box.left < 1 || box.bottom - box.top < 1) continue;
      for (const [across, down] of SPOTS) {
        const point = { x: Math.floor(box.left + (box.right - box.left) * across), y: Math.floor(box.top + (box.bottom - box.top) * down) };
        const hit = elementAt(point.x, point.y);
        if (!hit) continue;
        if (!accepts(hit)) found.cover ??= hit;
        else if (isNestedControl(el, hit)) found.point ??= point;
        else return { point };
      }
    }
  }
  return found;
}

/**
 * Returns a point on a node, scrolling to it if need be.
 * @param {Node} node
 * @param {number} attempt after the first, a frame around this document did not show the point
 * @param {(hit: Element) => boolean} [accepts]
 * @returns {Promise<Point>}
 */
async function pointOn(node, attempt, accepts = (hit) => reaches(elementOf(node), hit)) {
  const el = elementOf(node);
  const framed = window !== window.top;
  let found = framed && attempt ? {} : findPoint(node, accepts);
  if (found.point) return found.point;

  const surface = standIn(el) ?? (tagOf(el) === 'area' ? imageOf(el) : undefined) ?? closest(el, (outer) => styleOf(outer).display !== 'contents') ?? el;
  for (let i = 0; i < ALIGNMENTS.length && !found.point; i++) {
    plain(surface).scrollIntoView({ block: ALIGNMENTS[(attempt + i) % ALIGNMENTS.length], inline: 'nearest', behavior: 'instant' });
    if (isText(node) && !shows(node, viewport())) scrollBy({ top: (boxesOf(node)[0]?.top ?? 0) - innerHeight / 2, behavior: 'instant' });
    const next = findPoint(node, accepts);
    found = { point: next.point, cover: found.cover ?? next.cover };
  }
  if (found.point) {
    // The browser routes input by the last frame that it drew.
    await nextFrame();
    found = findPoint(node, accepts);
  }
  if (found.point) return found.point;
  if (styleOf(el).pointerEvents === 'none') throw new Refuse('blocked', 'it is disabled for the mouse (pointer-events: none)');
  if (found.cover && !encloses(found.cover, el)) throw new Refuse('covered', `it is covered by ${mention(found.cover)}`);
  if (found.cover && shows(node, viewport())) throw new Refuse('covered', `it is clipped or covered by ${mention(found.cover)}`);
  throw new Refuse('blocked', boxesOf(node).length ? 'it is outside the viewport and cannot be scrolled to' : 'it is not visible: it has no size');
}

/** Returns where a frame's content starts in this document, and its scale. @param {{id: number}} options */
function frameOrigin({ id }) {
  const frame = /** @type {HTMLElement | undefined} */ (nodeOf(id));
  if (!frame) throw new Refuse('gone', 'its frame is no longer in the page');
  const box = frame.getBoundingClientRect();
  const style = styleOf(frame);
  const scale = frame.offsetWidth ? box.width / frame.offsetWidth : 1;
  return {
    x: box.left + (frame.clientLeft + parseFloat(style.paddingLeft)) * scale,
    y: box.top + (frame.clientTop + parseFloat(style.paddingTop)) * scale,
    scale,
  };
}

/** Takes a point of a frame into this document, if the frame can be hit there. @param {{id: number, point: Point}} options */
function throughFrame({ id, point }) {
  const origin = frameOrigin({ id });
  const frame = /** @type {Element} */ (nodeOf(id));
  const outer = { x: origin.x + point.x * origin.scale, y: origin.y + point.y * origin.scale };
  requireUsable(frame);
  const hit = elementAt(outer.x, outer.y);
  if (hit !== frame) throw hit ? new Refuse('covered', `it is covered by ${mention(hit)}`) : new Refuse('blocked', 'it is outside the viewport');
  return outer;
}

/**
 * Set while a click is on its way. The page can move between aiming and the
 * click, so a press that lands elsewhere is kept from the page altogether;
 * that makes it safe to aim again. Without a target, any press is a miss.
 * @type {{target?: Element, decided: boolean, missed: boolean} | undefined}
 */
let guard;

/** @param {MouseEvent} event */
function checkPress(event) {
  if (!guard || !event.isTrusted) return;
  if (!guard.decided && event.type === 'pointerdown') {
    guard.decided = true;
    guard.missed = !guard.target || !reaches(guard.target, elementAt(event.clientX, event.clientY));
  }
  if (!guard.missed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {Element} [target] */
function guardClick(target) {
  guard = { target, decided: false, missed: false };
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu']) capture(type, checkPress);
}
