// The fight: the foes, who is in which fray, and the odds.

import { capital, html, percent, useLoaded } from "../ui.js";
import { Bar } from "./gauges.js";

const SETTLE_MS = 250;

export function Fight({ session }) {
  const { state, status, commands } = session.view.table;
  // The odds are simulated, so they are asked for only once play has stopped for a moment.
  const { number } = session.entries.at(-1);
  const load = async () => ({ number, forecast: await session.get("odds") });
  const [odds] = useLoaded(load, [number], SETTLE_MS);
  return html`
    <section class="card fight" aria-label="The fight">
      <h2>The fight${commands.round && html`<small>Round ${state.fight.round + 1}</small>`}</h2>
      ${status.foes.map(
        (gauge) => html`
          <div class="gauge" key=${gauge.name}>
            <b>${capital(gauge.name.replace(/ x(\d+)$/, " ×$1"))}</b>
            <${Bar} gauge=${gauge} foe />
            <span class="note">${gauge.note}</span>
          </div>`,
      )}
      <ul class="fight-notes">${status.notes.map((note) => html`<li>${note}</li>`)}</ul>
      ${odds?.forecast && html`<${Forecast} ...${odds.forecast} stale=${odds.number !== number} />`}
    </section>`;
}

function Forecast({ label, win, rounds, down, stale }) {
  const risks = Object.entries(down).map(([name, chance]) => `${name} ${percent(chance)}`);
  return html`
    <p class="forecast" aria-busy=${stale}>
      <b>${stale ? "…" : percent(win)}</b>
      <span>to win ${label}, in about ${Math.round(rounds)} ${rounds < 1.5 ? "round" : "rounds"}. Down by the end: ${risks.join(", ")}.</span>
    </p>`;
}
