// The house GM's open question. Any other line lets it lapse.

import { capital, html, submitted, useEffect, useRef } from "../ui.js";

export function Pen({ session, asked: { kind, text, options } }) {
  const answer = (words) => session.play(`/answer ${words}`);
  const self = useRef();
  useEffect(() => self.current.scrollIntoView({ block: "nearest" }), [text]);
  const write = submitted(({ words }) => answer(words.trim() || (options.length ? "1" : "?")));
  const leave = html`<button type="button" class="quiet" onClick=${() => answer("?")}>Leave it open</button>`;
  return html`
    <section class="prompt pen" ref=${self} aria-label="The GM asks">
      ${
        kind === "pen"
          ? html`
            <form key=${text} onSubmit=${write}>
              <h2><label for="pen-words">${text}</label></h2>
              <input id="pen-words" name="words" autocomplete="off" placeholder="What you write is true" />
              <div class="row">
                <button class="primary">Make it so</button>
                ${options.map((option) => html`<button type="button" onClick=${() => answer("1")}>Take the dice's word: ${option}</button>`)}
                ${leave}
              </div>
            </form>`
          : html`
            <h2>${text}</h2>
            <div class="options">
              ${options.map((option, at) => html`<button type="button" onClick=${() => answer(at + 1)}>${capital(option)}</button>`)}
            </div>
            <div class="row">${leave}</div>`
      }
    </section>`;
}
