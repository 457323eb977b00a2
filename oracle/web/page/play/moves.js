// What can be done with one touch. Alt and a number plays one from the keyboard.

import { html, useEffect } from "../ui.js";

export function Moves({ session }) {
  const { busy, table } = session.view;
  useEffect(() => {
    const onKey = (event) => {
      const move = session.view.table.moves[event.code.match(/^Digit([1-9])$/)?.[1] - 1];
      // On a Mac, Alt and a number may type a sign such as #.
      if (!move || !event.altKey || event.ctrlKey || event.repeat || !/\d/.test(event.key)) return;
      event.preventDefault();
      session.play(move.line);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return html`
    <div aria-live="polite">${table.waiting && html`<p class="waiting">${table.waiting}</p>`}</div>
    <div class=${table.waiting ? "moves answers" : "moves"} role="group" aria-label="What next">
      ${table.moves.map(
        (move) => html`
          <button type="button" aria-disabled=${busy} data-line=${move.line} onClick=${() => session.play(move.line)}>
            ${move.label}
          </button>`,
      )}
    </div>`;
}
