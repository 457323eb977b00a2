// The map. Each place goes in the free cell nearest those it joins, in the order they were found,
// so that the map grows without moving.

import { html } from "../ui.js";

const COLUMNS = 3;
const ROW_PX = 66;
const WIDTH_PX = 330;
const CROSSING_COST = 400;

/** The middle column is half a row lower, which keeps most ways clear of other places. */
const cell = (at) => {
  const column = [1, 0, 2][at % COLUMNS];
  const row = Math.floor(at / COLUMNS) + (column === 1 ? 0.5 : 1);
  return { x: ((column + 0.5) * WIDTH_PX) / COLUMNS, y: row * ROW_PX };
};

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const liesBetween = (point, a, b) =>
  point !== a && point !== b && distance(a, point) + distance(point, b) - distance(a, b) < 8;

function layOut({ places, ways }) {
  const free = Array.from({ length: (places.length + 1) * COLUMNS }, (_, at) => cell(at));
  const spots = new Map();
  const drawn = [];
  for (const { id } of places) {
    const ends = ways.flatMap((way) =>
      way.from === id ? [way.to] : way.to === id ? [way.from] : [],
    );
    const joined = ends.map((end) => spots.get(end)).filter(Boolean);
    const taken = [...spots.values()];
    const cost = (spot) => {
      const blocked = joined.filter((end) => taken.some((other) => liesBetween(other, spot, end)));
      const blocks = drawn.filter(([a, b]) => liesBetween(spot, a, b));
      const length = joined.reduce((sum, end) => sum + Math.max(distance(spot, end), 120), 0);
      return length + (blocked.length + blocks.length) * CROSSING_COST + spot.y / 4;
    };
    const costs = free.slice(0, (spots.size + 2) * COLUMNS).map(cost);
    const [best] = free.splice(costs.indexOf(Math.min(...costs)), 1);
    spots.set(id, best);
    drawn.push(...joined.map((end) => [best, end]));
  }
  return spots;
}

export function PlaceMap({ story: { map }, hand }) {
  if (!map?.places.length) return html`<p class="empty">The map is drawn as you explore.</p>`;
  const spots = layOut(map);
  const height = Math.max(...[...spots.values()].map((spot) => spot.y)) + ROW_PX / 2;
  const ways = map.ways.filter((way) => spots.has(way.from) && spots.has(way.to));
  const way = ({ from, to, barred }) => {
    const [a, b] = [spots.get(from), spots.get(to)];
    return html`
      <path class=${barred ? "barred" : ""} d=${`M${a.x} ${a.y}L${b.x} ${b.y}`} />
      ${barred && html`<path class="bolt" d=${`M${(a.x + b.x) / 2 - 4} ${(a.y + b.y) / 2 - 4}l8 8m0-8l-8 8`} />`}`;
  };
  const place = ({ id, name, visited, go }) => {
    const { x, y } = spots.get(id);
    const here = id === map.here;
    return html`
      <button type="button" key=${id} class=${visited ? "" : "unvisited"} disabled=${here || !go}
        aria-current=${here ? "location" : undefined} onClick=${() => hand.play(go)}
        style=${{ left: `${(x / WIDTH_PX) * 100}%`, top: `${y}px` }}>
        ${name}<span class="unseen">${here ? ", where you are" : visited ? "" : ", not yet visited"}</span>
      </button>`;
  };
  return html`
    <div class="map" style=${{ height: `${height}px` }}>
      <svg viewBox=${`0 0 ${WIDTH_PX} ${height}`} preserveAspectRatio="none" aria-hidden="true">${ways.map(way)}</svg>
      ${map.places.map(place)}
    </div>
    <p class="legend">Touch a place to go there. Dashed: not yet visited.${ways.some((each) => each.barred) && " ×: barred."}</p>`;
}
