// The people met, and the notebook: clues, open questions and threads.

import { Premise } from "../play/turn.js";
import { capital, html } from "../ui.js";

const MOST_SEGMENTS = 24;

export function People({ session, story, hand }) {
  const known = new Map(session.view.table.known.map((each) => [each.words, each]));
  const people = story.people.toReversed().toSorted((a, b) => Boolean(b.here) - Boolean(a.here));
  if (!people.length) return html`<p class="empty">Those whom you meet are noted here.</p>`;
  // In an adventure everyone has their place. Elsewhere the story may bring anyone by.
  const placed = story.adventure && !story.adventure.over;
  return html`
    <ul class="entries">
      ${people.map((person) => {
        const living = ["alive", "spared"].includes(person.fate);
        const { key, at, states = [] } = known.get(person.name) ?? {};
        const name = html`<b>${capital(person.name)}</b>`;
        const marks = [
          person.here ? "here" : living && at && `last seen at ${at}`,
          ...states.filter((state) => state !== person.fate),
          living && person.attitude,
          person.fate !== "alive" && person.fate,
        ];
        return html`
          <li class="person" key=${person.name}>
            <p>${key ? html`<a href="#known" class="name" onClick=${(event) => hand.open(key, event)}>${name}</a>` : name} <small>${marks.filter(Boolean).join(" · ")}</small></p>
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

export const List = ({ title, items, draw = (item) => item }) =>
  items?.length > 0 &&
  html`<h3>${title}</h3><ul class="entries">${items.map((item) => html`<li>${draw(item)}</li>`)}</ul>`;

export function Notes({ session, story, hand }) {
  const { premise } = session.view.table;
  const { clues, known, questions, clock } = story.notebook ?? {};
  const { goal, over } = story.adventure ?? {};
  const time =
    clock?.size && !over ? [{ ...clock, name: clock.steps.at(-1) ?? "There is still time." }] : [];
  const dial = (each) => html`<${Clock} ...${each} />`;
  const clue = ({ source, text }) => html`<b>${capital(source || "clue")}.</b> ${text}`;
  const isListed = (heading) => questions.includes(heading) || known.includes(heading);
  const withClues = (heading) => html`
    ${heading}
    <ul class="bearing">
      ${clues.filter((each) => each.on.includes(heading)).map((each) => html`<li>${clue(each)}</li>`)}
    </ul>`;
  const closable = (thread) => html`
    ${thread}
    <button type="button" class="quiet" aria-label=${`Close: ${thread}`} onClick=${() => hand.play(`/close ${thread}`)}>Close</button>`;
  const lists = [
    ["Your aim", goal && !over ? [goal] : []],
    ["Time", time, dial],
    ["Open questions", questions, withClues],
    ["What you know", known, withClues],
    ["Other clues", clues?.filter((each) => !each.on.some(isListed)).toReversed(), clue],
    ["Meanwhile", clock?.steps.slice(0, over ? undefined : -1)],
    ["Threads", story.threads.filter((thread) => thread !== goal), closable],
    ["The premise", premise ? [premise] : [], (text) => html`<${Premise} text=${text} />`],
  ];
  if (!lists.some(([, items]) => items?.length)) {
    return html`<p class="empty">Clues and loose ends are noted here.</p>`;
  }
  return lists.map(
    ([title, items, draw]) => html`<${List} title=${title} items=${items} draw=${draw} />`,
  );
}

export function Clock({ name, filled, size }) {
  const style = { "--share": filled / size, "--segments": size <= MOST_SEGMENTS ? size : 1 };
  return html`<span class="clock"><i style=${style} /><span>${name}</span><b>${filled}/${size}</b></span>`;
}
