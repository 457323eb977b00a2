// The first page: carry on with a session, or begin one.

import { get } from "../api.js";
import { html, Problem, useLoaded, useState } from "../ui.js";
import { Begin } from "./begin.js";

const LISTED = 4;
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

function ago(seconds) {
  const passed = Date.now() / 1000 - seconds;
  const [unit, size] = UNITS.find(([, length]) => passed >= length) ?? [];
  const words = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  return unit ? words.format(-Math.floor(passed / size), unit) : "just now";
}

export function Start({ open, themeButton }) {
  const [changes, setChanges] = useState(0);
  const [choices, error] = useLoaded(() => get("choices"), [changes]);
  return html`
    <div class="start">
      <main class="cover">
        <div class="corner">${themeButton}</div>
        <header>
          <img src="/page/icon.svg" alt="" width="44" height="44" />
          <h1>oracle</h1>
          <p>A game master for one. It tells the story, and the dice keep it honest.</p>
        </header>
        <${Problem} text=${error} />
        ${choices?.sessions.length > 0 && html`<${Saved} sessions=${choices.sessions} open=${open} />`}
        ${choices && html`<${Begin} choices=${choices} open=${open} changed=${() => setChanges((count) => count + 1)} />`}
      </main>
    </div>`;
}

function Saved({ sessions, open }) {
  const [all, setAll] = useState(false);
  return html`
    <section>
      <h2>Carry on</h2>
      <ul class="saved">
        ${sessions.slice(0, all ? undefined : LISTED).map(
          ({ name, saved, last }) => html`
            <li key=${name}>
              <button type="button" onClick=${() => open(name)}>
                <b>${name}</b><small>${ago(saved)}</small><span>${last}</span>
              </button>
            </li>`,
        )}
      </ul>
      ${!all && sessions.length > LISTED && html`<button type="button" class="quiet" onClick=${() => setAll(true)}>All ${sessions.length} sessions</button>`}
    </section>`;
}
