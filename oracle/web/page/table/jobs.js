// Keeping the records and moving the story by hand. Each job only plays a line that could be typed.

import { capital, html, submitted, useState } from "../ui.js";

const about = (name, text) => (text ? `${name}: ${text}` : name);
const text = (label, more) => ({ label, required: true, ...more });
const spare = (label) => ({ label });
const number = (label, defaultValue, min = 1) => text(label, { type: "number", defaultValue, min });
const pick = (label, options) => ({ label, options });

/** Each is its label, the line that it plays, and a field for each of that line's arguments. */
export const PEOPLE = [
  ["A person", (...own) => `/npc ${about(...own)}`, text("Name"), spare("Who they are")],
];

export const WORLD = [
  ["A fact", (fact) => `/fact ${fact}`, text("What is true")],
  ["A faction", (...own) => `/faction ${about(...own)}`, text("Name"), spare("Who they are")],
  ["A clock", (name, steps) => `/clock ${name} ${steps}`, text("Name"), number("Steps", 6, 2)],
  ["A plan", (who, aim) => `/plan ${who}: ${aim}`, text("Whose"), text("Their aim")],
  ["Take a fact back", (words) => `/forget ${words}`, text("Some of its words")],
];

export const NOTES = [
  ["A note of your own", (note) => `/note ${note}`, text("The note, which the GM never sees")],
  ["A thread", (thread) => `/thread ${thread}`, text("The loose end")],
];

export function storyJobs({ state: { story }, adventures }) {
  const questing = story.adventure && !story.adventure.over;
  const begin = pick(
    "Which",
    adventures.map(({ line, label }) => [line, label]),
  );
  return [
    ["The story so far", () => "/recap"],
    ["A fight", (foes) => `/fight ${foes}`, text("Against whom", { placeholder: "3 goblins" })],
    ["A new scene", (title) => `/scene ${title}`, text("Its title")],
    ["A journey", (to, days) => `/travel ${to} ${days} days`, text("Where to"), number("Days", 2)],
    questing
      ? ["Give up the adventure", () => "/adventure leave"]
      : ["An adventure", (line) => line, begin],
  ];
}

export function partyJobs({ sheets, rules, state: { story } }) {
  const who = pick(
    "Who",
    sheets.map(({ name }) => [name, name]),
  );
  const [gauge, key] = { fray: ["FORCE", "force"], "fighting-dice": ["HP", "hp"] }[rules] ?? [];
  const counted = text("What", { defaultValue: Object.keys(story.counters)[0] ?? "silver" });
  return [
    ["Coin and other counts", (what, n) => `/track ${what} =${n}`, counted, number("Now", "", 0)],
    gauge && [gauge, (name, n) => `/set ${name} ${key} ${n}`, who, number("Now", "", 0)],
    ["Add gear", (name, item) => `/set ${name} gear +${item}`, who, text("What")],
    ["Remove gear", (name, item) => `/set ${name} gear -${item}`, who, text("What")],
    sheets.length > 1 && ["Someone leaves", (name) => `/leave ${name}`, who],
  ].filter(Boolean);
}

const Field = ({ label, options, ...input }) => html`
  <label class="field">
    <span>${label}</span>
    ${
      options
        ? html`<select name=${input.name}>${options.map(([value, words]) => html`<option value=${value}>${capital(words)}</option>`)}</select>`
        : html`<input autocomplete="off" ...${input} />`
    }
  </label>`;

export function Jobs({ title, jobs, hand }) {
  const [chosen, setChosen] = useState();
  const [label, line, ...fields] = jobs.find(([each]) => each === chosen) ?? jobs[0];
  const onSubmit = submitted(async (values, form) => {
    if (await hand.play(line(...Object.values(values).map((each) => each.trim())))) form.reset();
  });
  return html`
    <details class="correct jobs">
      <summary>${title}</summary>
      ${
        jobs.length > 1 &&
        html`<select aria-label=${title} value=${label} onChange=${(event) => setChosen(event.currentTarget.value)}>
          ${jobs.map(([each]) => html`<option value=${each}>${each}</option>`)}
        </select>`
      }
      <form key=${label} aria-label=${label} onSubmit=${onSubmit}>
        ${fields.map((field, at) => html`<${Field} name=${at} ...${field} />`)}
        <div class="row"><button>Do it</button></div>
      </form>
    </details>`;
}
