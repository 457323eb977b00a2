// The people met, and the notebook: clues, open questions, threads and clocks.

import { Premise } from "../play/turn.js";
import { capital, html } from "../ui.js";

const MOST_SEGMENTS = 24;

export function People({ story, hand }) {
  const people = story.people.toReversed().toSorted((a, b) => Boolean(b.here) - Boolean(a.here));
  if (!people.length) return html`<p class="empty">Those whom you meet are noted here.</p>`;
  // In an adventure everyone has their place. Elsewhere the story may bring anyone by.
  const placed = story.adventure && !story.adventure.over;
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
              (person.here || !placed) &&
              html`<button type="button" class="quiet" aria-label=${`Talk with ${person.name}`} onClick=${() => hand.play(`/talk ${person.name}`)}>Talk</button>`
            }
            ${person.about && html`<p class="about">${capital(person.about)}</p>`}
          </li>`;
      })}
    </ul>`;
}

const List = ({ title, items, draw = (item) => item }) =>
  items?.length > 0 &&
  html`<h3>${title}</h3><ul class="entries">${items.map((item) => html`<li>${draw(item)}</li>`)}</ul>`;

export function Notes({ session, story }) {
  const { premise } = session.view.table;
  const { clues, known, questions, clock } = story.notebook ?? {};
  const { goal, over } = story.adventure ?? {};
  const time =
    clock?.size && !over ? [{ ...clock, name: clock.steps.at(-1) ?? "There is still time." }] : [];
  const dial = (each) => html`<${Clock} ...${each} />`;
  const lists = [
    ["Your aim", goal && !over ? [goal] : []],
    ["Time", time, dial],
    ["Open questions", questions],
    ["What you know", known],
    [
      "Clues",
      clues?.toReversed(),
      (clue) => html`<b>${capital(clue.source || "clue")}.</b> ${clue.text}`,
    ],
    ["Meanwhile", clock?.steps.slice(0, over ? undefined : -1)],
    ["Threads", story.threads.filter((thread) => thread !== goal)],
    ["Clocks", story.clocks, dial],
    ["The premise", premise ? [premise] : [], (text) => html`<${Premise} text=${text} />`],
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
