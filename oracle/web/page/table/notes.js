// The people met, and the notebook: clues, open questions, threads and clocks.

import { capital, html } from "../ui.js";

const MOST_SEGMENTS = 24;

export function People({ session, story, hand }) {
  const people = story.people.toReversed().toSorted((a, b) => Boolean(b.here) - Boolean(a.here));
  if (!people.length) return html`<p class="empty">Those whom you meet are noted here.</p>`;
  const talk = (name) =>
    session.view.table.commands.talk ? hand.play(`/talk ${name}`) : hand.write(`${name}, `);
  return html`
    <ul class="entries">
      ${people.map((person) => {
        const living = ["alive", "spared"].includes(person.fate);
        const marks = [
          person.here && "here",
          living && person.attitude,
          person.fate !== "alive" && person.fate,
        ];
        return html`
          <li class="person" key=${person.name}>
            <p><b>${capital(person.name)}</b> <small>${marks.filter(Boolean).join(" · ")}</small></p>
            ${
              living &&
              person.here !== false &&
              html`<button type="button" class="quiet" aria-label=${`Talk with ${person.name}`} onClick=${() => talk(person.name)}>Talk</button>`
            }
            ${person.about && html`<p class="about">${capital(person.about)}</p>`}
          </li>`;
      })}
    </ul>`;
}

const List = ({ title, items, draw = (item) => item }) =>
  items?.length > 0 &&
  html`<h3>${title}</h3><ul class="entries">${items.map((item) => html`<li>${draw(item)}</li>`)}</ul>`;

export function Notes({ story }) {
  const { clues, known, questions, clock } = story.notebook ?? {};
  const goal = story.adventure?.goal ? [story.adventure.goal] : [];
  const lists = [
    ["Your aim", goal],
    ["Open questions", questions],
    ["What you know", known],
    ["Clues", clues, (clue) => html`${clue.text} <small>${clue.source}</small>`],
    ["Time passes", clock],
    ["Threads", story.threads.filter((thread) => !goal.includes(thread))],
    ["Clocks", story.clocks, (each) => html`<${Clock} ...${each} />`],
  ];
  if (!lists.some(([, items]) => items?.length)) {
    return html`<p class="empty">Clues, loose ends and clocks are noted here.</p>`;
  }
  return lists.map(
    ([title, items, draw]) => html`<${List} title=${title} items=${items} draw=${draw} />`,
  );
}

function Clock({ name, filled, size }) {
  const style = { "--share": filled / size, "--segments": size <= MOST_SEGMENTS ? size : 1 };
  return html`<span class="clock"><i style=${style} /><span>${name}</span><b>${filled}/${size}</b></span>`;
}
