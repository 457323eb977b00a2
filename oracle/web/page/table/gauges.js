// Bars, each with its numbers beside it.

import { html } from "../ui.js";

const MOST_NOTCHES = 16;

export function Bar({ gauge: { name, now, most }, foe }) {
  const share = most ? Math.max(now / most, 0) : 0;
  const style = { "--share": share, "--notches": most <= MOST_NOTCHES ? Math.ceil(most) : 1 };
  return html`
    <span class=${`bar ${foe ? "foe" : share <= 0.5 ? "low" : ""}`} style=${style} role="meter" aria-label=${name}
      aria-valuemin="0" aria-valuemax=${most} aria-valuenow=${now} />
    <span class="count">${now}<small>/${most}</small></span>`;
}

/** The fight in one line, for a phone, where the table is out of sight. */
export const Strip = ({ status }) => html`
  <p class="strip">
    ${status.party.map((gauge) => html`<span>${gauge.name} <b>${gauge.now}/${gauge.most}</b></span>`)}
    <i>against</i>
    ${status.foes.map((gauge) => html`<span>${gauge.name} <b>${gauge.now}/${gauge.most}</b></span>`)}
  </p>`;
