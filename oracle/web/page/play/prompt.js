// What a turn has paused on: a ruling card, a choice, some words, or a real die.

import {
  capital,
  html,
  percent,
  submitted,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "../ui.js";
import { Die } from "./dice.js";

const ROLL_IT = 0;
const MOST_FACE_BUTTONS = 20;

export function Prompt({ prompt, notices = [], answer, reword }) {
  const Body = { card: Card, choice: Choice, text: Words, die: RealDie }[prompt.kind];
  const self = useRef();
  // The button that led here is gone, and would leave a keyboard nowhere.
  useEffect(() => {
    const lost = document.activeElement === document.body || prompt.kind !== "card";
    if (lost) self.current.querySelector("[data-first]")?.focus({ preventScroll: true });
  }, [JSON.stringify(prompt)]);
  const onKeyDown = (event) => event.key === "Escape" && answer(null);
  const cancel = html`<button type="button" class="quiet" onClick=${() => answer(null)}>Never mind</button>`;
  const label = prompt.kind === "card" ? "Ruling" : "Question";
  return html`
    <section class="prompt" ref=${self} aria-label=${label} onKeyDown=${onKeyDown}>
      ${notices.map((notice) => html`<p class="notice">${notice}</p>`)}
      <${Body} prompt=${prompt} answer=${answer} reword=${reword} cancel=${cancel} />
    </section>`;
}

const isTick = (part) => Object.keys(part.options).join() === "no,yes";

function Card({ prompt: card, answer, reword, cancel }) {
  const parts = card.parts.filter((each) => each.name !== "reword");
  const open = card.parts.find((each) => each.name === "reword")?.options ?? {};
  const stake = (name) =>
    (card[name] || open[name]) &&
    html`<${Stake} key=${name} name=${name} words=${capital(card[name])} save=${open[name] && ((words) => reword(name, words))} />`;
  const part = (each) => html`<${Part} key=${each.name} part=${each} answer=${answer} />`;
  const risky = card.chance > 0 && card.chance < 1;
  return html`
    <div class="reading">
      <div>
        ${card.text && html`<p class="said"><span class="who">${card.who}</span> ${card.text}</p>`}
        <h2>${card.chance === null ? `Read as ${card.headline}` : card.headline}</h2>
        ${card.reason && html`<p class="reason">${card.reason}</p>`}
      </div>
      ${
        risky &&
        html`<p class="chance" style=${{ "--chance": card.chance }}>
          <b>${percent(card.chance)}</b><span>chance</span>
        </p>`
      }
    </div>
    ${(stake("gain") || stake("cost")) && html`<dl class="stakes">${stake("gain")}${stake("cost")}</dl>`}
    <div class="parts">${parts.filter((each) => !isTick(each)).map(part)}</div>
    <div class="ticks">${parts.filter(isTick).map(part)}</div>
    ${
      card.others.length > 0 &&
      html`<div class="others">
        <span>Or did you mean</span>
        ${card.others.map((other, at) => html`<button type="button" onClick=${() => answer(at)}>${other}</button>`)}
      </div>`
    }
    <div class="row">
      <button type="button" class="primary" data-first onClick=${() => answer("accept")}>${capital(card.go)}</button>
      <button type="button" class="quiet" onClick=${() => answer("reread")}>Read it another way</button>
      ${cancel}
    </div>`;
}

/** The gain or the cost. With `save`, it can be put in other words where it stands. */
function Stake({ name, words, save }) {
  const [editing, setEditing] = useState();
  const control = useRef();
  useLayoutEffect(() => {
    if (editing !== undefined) control.current?.focus();
    if (editing) control.current?.select();
  }, [editing]);
  const title = name === "gain" ? "If it works" : "If it fails";
  const onSubmit = submitted(async ({ own }) => {
    if (own.trim() && own !== words) await save(own);
    setEditing(false);
  });
  const onKeyDown = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    setEditing(false);
  };
  const form = html`
    <form class="row" onSubmit=${onSubmit} onKeyDown=${onKeyDown}>
      <input ref=${control} name="own" aria-label=${title} maxlength="600" autocomplete="off" defaultValue=${words} />
      <button>Save</button>
    </form>`;
  const opener = html`
    <button type="button" class="quiet" ref=${control} aria-label=${`Reword the ${name}`} onClick=${() => setEditing(true)}>Reword</button>`;
  return html`
    <div class=${name}>
      <dt>${title}${save && !editing && opener}</dt>
      <dd>${save && editing ? form : words || "What you set out to do"}</dd>
    </div>`;
}

function Part({ part, answer }) {
  const change = (option) => answer({ [part.name]: option });
  if (isTick(part)) {
    const onChange = (event) => change(event.currentTarget.checked ? "yes" : "no");
    return html`
      <label class="tick">
        <input type="checkbox" checked=${part.chosen === "yes"} onChange=${onChange} />
        ${capital(part.label)}
      </label>`;
  }
  return html`
    <label class="field">
      <span>${part.label}</span>
      <select value=${part.chosen} title=${part.options[part.chosen]} onChange=${(event) => change(event.currentTarget.value)}>
        ${Object.entries(part.options).map(
          ([option, means]) => html`<option value=${option} title=${means}>${option}</option>`,
        )}
      </select>
    </label>`;
}

const Choice = ({ prompt, answer, cancel }) => html`
  <h2>${prompt.question}</h2>
  <div class="options">
    ${prompt.options.map(
      (option, at) => html`
        <button type="button" class=${at === prompt.default ? "primary" : ""}
          data-first=${at === prompt.default || undefined} onClick=${() => answer(at)}>
          ${capital(option)}
        </button>`,
    )}
  </div>
  <div class="row">${cancel}</div>`;

const Words = ({ prompt, answer, cancel }) => html`
  <form key=${prompt.question} onSubmit=${submitted(({ words }) => answer(words))}>
    <h2><label for="prompt-words">${prompt.question}</label></h2>
    <input id="prompt-words" name="words" data-first autocomplete="off" placeholder=${prompt.default} />
    <div class="row"><button class="primary">Go on</button>${cancel}</div>
  </form>`;

function RealDie({ prompt: { sides, why }, answer, cancel }) {
  const faces = Array.from({ length: sides <= MOST_FACE_BUTTONS ? sides : 0 }, (_, at) => at + 1);
  const enter = submitted(({ face }, form) => {
    form.reset();
    answer(Number(face));
  });
  return html`
    <h2>Roll a d${sides}${why && ` for ${why}`}</h2>
    <div class="faces">
      ${faces.map((face) => html`<button type="button" onClick=${() => answer(face)}><${Die} sides=${sides} face=${face} /></button>`)}
    </div>
    <form class="row" onSubmit=${enter}>
      <input name="face" required type="number" min="1" max=${sides} aria-label="The face it shows" data-first />
      <button class="primary">Go on</button>
      <button type="button" class="quiet" onClick=${() => answer(ROLL_IT)}>Roll it for me</button>
      ${cancel}
    </form>`;
}
