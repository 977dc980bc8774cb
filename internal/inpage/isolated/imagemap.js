// The links of an image map, which have no boxes of their own.

/** @type {(image: Element) => Element[]} */
function areasOf(image) {
  const name = attr(image, 'usemap')?.slice(1);
  const map = name ? [...doc.querySelectorAll('map')].find((other) => other.name === name || other.id === name) : undefined;
  return [...map?.querySelectorAll('area[href]') ?? []];
}

/** @type {(area: Element) => Element | undefined} */
const imageOf = (area) => [...doc.querySelectorAll('img[usemap]')].find((image) => isRendered(image) && areasOf(image).includes(area));

/** Returns the box around an area's shape, if its image shows. @type {(area: HTMLAreaElement) => DOMRect[]} */
function areaBoxes(area) {
  const image = imageOf(area)?.getBoundingClientRect();
  if (!image || area.shape === 'default') return image ? [image] : [];
  const numbers = area.coords.trim().split(/[\s,;]+/).map(parseFloat);
  const [x, y, radius] = numbers;
  const corners = area.shape.startsWith('circ') ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const [xs, ys] = [0, 1].map((axis) => corners.filter((_, i) => i % 2 === axis));
  const left = Math.min(...xs), top = Math.min(...ys);
  return [new DOMRect(image.left + left, image.top + top, Math.max(...xs) - left, Math.max(...ys) - top)];
}
