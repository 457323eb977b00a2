// Named things that share a budget of points, such as Skill Tags. Each is a row: [name, points].

import { html } from "../ui.js";

export const rowsOf = Object.entries;

/** `Archer +4, Stealth +3`, typed in one row's name, is two rows. */
const split = ([typed, points]) =>
  typed
    .split(/[,;]|(?<=\d)\s+(?:and\s+)?(?=\p{L})/u)
    .map((part) => part.trim().match(/^(.*?)(?:[\s=:+(]+(\d+)\)?)?$/s))
    .filter(([, name]) => name)
    .map(([, name, bonus]) => [name, bonus ? Number(bonus) : points]);

/** Only words with a number in them are split, so that `Lore, Forbidden` can be a name. */
const meant = (rows) =>
  rows.flatMap((row) => (/[\s=:+(]\d+\)?\s*([,;]|$)/.test(row[0]) ? split(row) : [row]));

export function pointsOf(rows) {
  const spent = new Map();
  for (const [typed, points] of meant(rows)) {
    const name = typed.trim();
    if (name) spent.set(name, (spent.get(name) ?? 0) + (Number(points) || 0));
  }
  return Object.fromEntries(spent);
}

export function Points({ field: { label, budget, most }, rows, set }) {
  const left = budget - Object.values(pointsOf(rows)).reduce((sum, points) => sum + points, 0);
  const shown = rows.at(-1)?.[0] === "" ? rows : [...rows, ["", 1]];
  const count = `${Math.abs(left)} ${Math.abs(left) === 1 ? "point" : "points"}`;
  return html`
    <div class="points whole" role="group" aria-label=${label}>
      <p>
        <span class="label">${label}</span>
        <b class=${left < 0 ? "over" : ""} aria-live="polite">${count} ${left < 0 ? "too many" : "left"}</b>
      </p>
      ${shown.map(
        ([name, points], at) => html`
          <input aria-label=${`Tag ${at + 1}`} value=${name} placeholder=${at ? "Another" : "Archer, or Sun Priest"} autocomplete="off"
            onInput=${(event) => set(shown.with(at, [event.currentTarget.value, points]))} onBlur=${() => rows.length && set(meant(rows))} />
          <input type="number" aria-label=${`Bonus ${at + 1}`} min="1" max=${most} value=${points}
            onInput=${(event) => set(shown.with(at, [name, event.currentTarget.value]))} />`,
      )}
    </div>`;
}
