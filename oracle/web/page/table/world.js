// The world at hand: promises, factions, clocks, things and places. Each opens what is known of it.

import { capital, html } from "../ui.js";
import { Clock, List } from "./notes.js";

export const Opens = ({ hand, subject, children }) =>
  html`<a href="#known" class="name" onClick=${(event) => hand.open(subject, event)}>${children}</a>`;

export function World({ session, story, hand }) {
  const { known, promises } = session.view.table;
  const of = (kind, test = () => true) =>
    known.filter((each) => each.kind === kind && test(each)).toReversed();
  const entry = (each, ...marks) => html`
    <${Opens} hand=${hand} subject=${each.key}>${capital(each.name)}<//>
    ${" "}<small>${[...each.states, ...marks].filter(Boolean).join(" · ")}</small>`;
  const placed = (each) => entry(each, each.at);
  const standing = (each) => story.factions.find(({ name }) => name === each.name)?.standing;
  const clock = (each) => html`
    <${Clock} ...${each} />
    <span class="nudge">
      ${[
        ["−", "-1", "Turn back"],
        ["+", "+1", "Move on"],
      ].map(
        ([sign, by, words]) =>
          html`<button type="button" class="quiet" aria-label=${`${words}: ${each.name}`} onClick=${() => session.play(`/clock ${each.name} ${by}`)}>${sign}</button>`,
      )}
      <button type="button" class="quiet" aria-label=${`Close: ${each.name}`} onClick=${() => session.play(`/close ${each.name}`)}>×</button>
    </span>`;
  const lists = [
    [
      "Promises",
      promises,
      (each) => html`<${Opens} hand=${hand} subject=${each.key}>${each.words}<//>`,
    ],
    ["Factions", of("faction"), (each) => entry(each, standing(each))],
    ["Clocks", story.clocks, clock],
    ["Here", of("thing", (each) => each.here && !each.carried), entry],
    ["Carried", of("thing", (each) => each.carried), placed],
    ["Elsewhere", of("thing", (each) => !each.here && !each.carried), placed],
    ["Places", of("place"), entry],
  ];
  if (!lists.some(([, items]) => items.length)) {
    return html`<p class="empty">Things, places, factions and promises are noted here.</p>`;
  }
  return lists.map(
    ([title, items, draw]) => html`<${List} title=${title} items=${items} draw=${draw} />`,
  );
}
