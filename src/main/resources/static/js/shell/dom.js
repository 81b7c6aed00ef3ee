// Builds elements. A string only ever becomes a text node, so users' text cannot become markup.

const SVG = 'http://www.w3.org/2000/svg';
const FOCUSABLE = 'a[href], button, input, summary, [tabindex]';

/**
 * `h('a.quiet', {href, onclick}, 'text', child)`. The attributes are optional; null, undefined and
 * false are left out, as attributes and as children.
 */
export function h(selector, ...rest) {
  return build((tag) => document.createElement(tag), selector, rest);
}

/** As `h`, for SVG. */
export function s(selector, ...rest) {
  return build((tag) => document.createElementNS(SVG, tag), selector, rest);
}

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split('.');
  const element = create(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes).filter(([, given]) => isPresent(given))) {
    if (name.startsWith('on')) {
      element.addEventListener(name.slice(2), value);
    } else if (name === 'style') {
      // The Content-Security-Policy forbids the style attribute, but not its object model.
      Object.assign(element.style, value);
    } else {
      element.setAttribute(name, value === true ? '' : value);
    }
  }
  classes.forEach((name) => element.classList.add(name));
  element.append(...nodes(rest));
  return element;
}

function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter(isPresent)
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));
}

/** Replaces an element's children. */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

/** As `fill`, for what is redrawn on a timer: it keeps the focus, and equal content stays put. */
export function refresh(element, ...children) {
  const wanted = nodes(children);
  const present = element.childNodes;
  if (wanted.length === present.length && wanted.every((node, i) => node.isEqualNode(present[i]))) {
    return;
  }
  const focused = [...element.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement);
  element.replaceChildren(...wanted);
  element.querySelectorAll(FOCUSABLE)[focused]?.focus({preventScroll: true});
}

/** Offers a blob to the user as a file. */
export function save(blob, fileName) {
  const href = URL.createObjectURL(blob);
  h('a', {href, download: fileName}).click();
  URL.revokeObjectURL(href);
}

/** Calls `draw` when the element first has a width, and whenever that changes. */
export function onWidth(element, signal, draw) {
  let width = 0;
  const observer = new ResizeObserver(() => {
    if (element.clientWidth > 0 && element.clientWidth !== width) {
      width = element.clientWidth;
      // Drawing changes the height, which an observer must not do within its own frame.
      requestAnimationFrame(() => signal.aborted || draw());
    }
  });
  observer.observe(element);
  signal.addEventListener('abort', () => observer.disconnect());
}
