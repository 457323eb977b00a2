// What every part of the page is built with. Text given to `html` is never read as markup.

import { h } from "preact";
import htm from "./vendor/htm/htm.mjs";
import { useEffect, useRef, useState } from "./vendor/preact/hooks.mjs";

export { useLayoutEffect, useMemo } from "./vendor/preact/hooks.mjs";
export { useEffect, useRef, useState };

export const html = htm.bind(h);

export const percent = (chance) => {
  const whole = Math.round(chance * 100);
  if (chance > 0 && whole === 0) return "<1%";
  return chance < 1 && whole === 100 ? ">99%" : `${whole}%`;
};

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** A form's handler, given its fields by name. */
export const submitted = (handle) => (event) => {
  event.preventDefault();
  handle(Object.fromEntries(new FormData(event.currentTarget)), event.currentTarget);
};

/** State that this browser keeps through a reload. */
export function useKept(key, initial, storage = localStorage) {
  const [value, set] = useState(() => JSON.parse(storage.getItem(key)) ?? initial);
  const latest = useRef(value);
  const keep = (next) => {
    latest.current = typeof next === "function" ? next(latest.current) : next;
    storage.setItem(key, JSON.stringify(latest.current));
    set(latest.current);
  };
  return [value, keep];
}

/** What `load` resolves to, loaded again whenever `inputs` change. A late reply is dropped. */
export function useLoaded(load, inputs, delay = 0) {
  const [state, set] = useState({});
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const next = await load().then(
        (value) => ({ value }),
        (error) => ({ error: error.message }),
      );
      if (wanted) set(next);
    }, delay);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, inputs);
  return [state.value, state.error];
}

export const Problem = ({ text }) =>
  text ? html`<p class="problem" role="alert">${text}</p>` : null;

export function Dialog({ title, onClose, wide, children }) {
  const dialog = useRef();
  useEffect(() => dialog.current.showModal(), []);
  return html`
    <dialog ref=${dialog} class=${wide ? "wide" : ""} aria-label=${title} onClose=${onClose}>
      <header>
        <h2>${title}</h2>
        <button type="button" class="quiet" onClick=${() => dialog.current.close()}>Close</button>
      </header>
      <div class="dialog-body">${children}</div>
    </dialog>`;
}

/** A button for what cannot be undone. It asks first, and a second press in its place is a no. */
export function ForGood({ label, name = label, question, onYes }) {
  const [asking, setAsking] = useState(false);
  const yes = () => {
    setAsking(false);
    onYes();
  };
  return html`
    <button type="button" class="quiet" aria-label=${asking ? undefined : name} aria-expanded=${asking}
      onClick=${() => setAsking(!asking)}>${asking ? "Never mind" : label}</button>
    ${
      asking &&
      html`<div class="row for-good">
        <span role="alert">${question} This cannot be undone.</span>
        <button type="button" onClick=${yes}>Yes, delete</button>
      </div>`
    }`;
}
