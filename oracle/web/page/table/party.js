// The character sheets. A name or a piece of gear, when touched, goes into the line.

import { capital, html } from "../ui.js";
import { Bar } from "./gauges.js";
import { Jobs, partyJobs } from "./jobs.js";

export function Party({ table, hand }) {
  const counters = Object.entries(table.state.story.counters);
  return html`
    <section class="card" aria-label="The party">
      <h2>The party${counters.length > 0 && html`<small>${counters.map(([name, count]) => `${count} ${name}`).join(" · ")}</small>`}</h2>
      ${table.sheets.map(
        (sheet, at) =>
          html`<${Sheet} key=${sheet.name} sheet=${sheet} gauge=${table.status.party[at]} table=${table} hand=${hand} />`,
      )}
      <${Jobs} title="Correct the party" jobs=${partyJobs(table)} hand=${hand} />
    </section>`;
}

function Sheet({ sheet, gauge, table, hand }) {
  const { name, about, line, gear } = sheet;
  return html`
    <details class="sheet" open=${table.sheets.length === 1 || undefined}>
      <summary class="gauge">
        <b>${name}</b>
        <${Bar} gauge=${gauge} />
        <span class="note">${gauge.note}</span>
      </summary>
      ${about && html`<p class="about">${about}</p>`}
      <p>${capital(line).replaceAll(", ", " · ")}</p>
      <ul class="gear" aria-label=${`${name}'s gear`}>
        ${gear.map((item) => html`<li><button type="button" onClick=${() => hand.write(item)}>${item}</button></li>`)}
      </ul>
      <button type="button" class="quiet" onClick=${() => hand.write(`${name}: `)}>Act as ${name}</button>
    </details>`;
}
