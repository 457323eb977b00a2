// The oracle, the dice and the random tables. Each only plays a line that could be typed.

import { html, Problem, submitted, useLoaded } from "../ui.js";

const DICE = ["d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100"];

export function Oracle({ session, hand }) {
  const [atHand, error] = useLoaded(() => session.get("at_hand"), [session.view.opened]);
  const playing = (line) =>
    submitted(async (fields, form) => {
      if (await hand.play(line(fields))) form.querySelector("input")?.form.reset();
    });
  const question = ({ odds, text }) =>
    odds ? `${odds}: ${text.replace(/\?*$/, "?")}` : `? ${text}`;
  return html`
    <${Problem} text=${error} />
    <h3>Ask the oracle</h3>
    <form class="tool" onSubmit=${playing(question)}>
      <input class="whole" name="text" required autocomplete="off" aria-label="A question for the oracle" placeholder="Is the door locked?" />
      <select name="odds" aria-label="How likely">
        <option value="">The GM sets the odds</option>
        ${Object.entries(atHand?.odds ?? {}).map(([word, chance]) => html`<option value=${word}>${word}, ${chance}%</option>`)}
      </select>
      <button>Ask</button>
    </form>
    <h3>Dice</h3>
    <div class="gear">
      ${DICE.map((dice) => html`<button type="button" onClick=${() => hand.play(`/roll ${dice}`)}>${dice}</button>`)}
    </div>
    <form class="tool" onSubmit=${playing(({ dice }) => `/roll ${dice}`)}>
      <input name="dice" required autocomplete="off" aria-label="Other dice" placeholder="4d6kh3" />
      <button>Throw</button>
    </form>
    <h3>Tables</h3>
    <form class="tool" onSubmit=${playing(({ table }) => `/table ${table}`)}>
      <select name="table" aria-label="A random table">${atHand?.tables.map((name) => html`<option>${name}</option>`)}</select>
      <button>Draw</button>
    </form>`;
}
