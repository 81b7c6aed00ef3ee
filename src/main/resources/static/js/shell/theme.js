// Light and dark. The colours are in theme.css; canvases ask for them here.

import {h} from './dom.js';

const KEY = 'heaplab.theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const changes = new EventTarget();
const resolved = new Map();

/** The page follows the system until the button chooses the other theme. */
export function startThemeSwitch(button) {
  const system = () => (systemIsDark.matches ? 'dark' : 'light');
  const other = () => (document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark');
  const apply = () => {
    document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? system();
    button.textContent = other() === 'dark' ? 'Dark theme' : 'Light theme';
    resolved.clear();
    changes.dispatchEvent(new Event('change'));
  };
  button.addEventListener('click', () => {
    if (other() === system()) {
      localStorage.removeItem(KEY);
    } else {
      localStorage.setItem(KEY, other());
    }
    apply();
  });
  systemIsDark.addEventListener('change', apply);
  apply();
}

export function onTheme(signal, redraw) {
  changes.addEventListener('change', redraw, {signal});
}

/** The present value of the custom property `--name`. */
export function colour(name) {
  if (!resolved.has(name)) {
    // Only a property that takes a colour resolves light-dark().
    const probe = document.body.appendChild(h('i', {style: {color: `var(--${name})`}}));
    resolved.set(name, getComputedStyle(probe).color);
    probe.remove();
  }
  return resolved.get(name);
}
