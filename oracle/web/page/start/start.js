// The first page: carry on with a session, or begin one.

import { get } from "../api.js";
import { html, Problem, useLoaded, useState } from "../ui.js";
import { Begin } from "./begin.js";
import { Shelf } from "./shelf.js";

export function Start({ open, themeButton }) {
  const [changes, setChanges] = useState(0);
  const [choices, error] = useLoaded(
    async () => ({ ...(await get("choices")), changes }),
    [changes],
  );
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
        <${Shelf} open=${open} />
        ${choices && html`<${Begin} choices=${choices} stale=${choices.changes !== changes} open=${open} changed=${() => setChanges((count) => count + 1)} />`}
      </main>
    </div>`;
}
