// The map of the places that are joined to this one. A touch on any of them walks there.

import { capital, html, useMemo } from "../ui.js";
import { layOut } from "./layout.js";

const ROW_PX = 58;
const WIDTH_PX = 330;

/** This browser keeps the layout, so that the map is the same after a reload. */
function useSpots(name, map) {
  return useMemo(() => {
    const key = `map ${name}`;
    const spots = layOut(map, JSON.parse(localStorage.getItem(key)) ?? []);
    localStorage.setItem(key, JSON.stringify([...spots]));
    const top = Math.min(...[...spots.values()].map(({ y }) => y));
    const drawn = ({ x, y }) => ({ x: ((x + 1.5) * WIDTH_PX) / 3, y: (y - top + 0.5) * ROW_PX });
    return new Map([...spots].map(([id, cell]) => [id, drawn(cell)]));
  }, [JSON.stringify(map.ways), map.here]);
}

export function PlaceMap({ session, story: { map }, hand }) {
  return map?.places.some(({ id }) => id === map.here)
    ? html`<${Drawn} name=${session.name} map=${map} hand=${hand} />`
    : html`<p class="empty">The map is drawn as you explore.</p>`;
}

function Drawn({ name, map, hand }) {
  const spots = useSpots(name, map);
  const height = Math.max(...[...spots.values()].map((spot) => spot.y)) + ROW_PX / 2;
  const ways = map.ways.filter((way) => spots.has(way.from));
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
      <button type="button" key=${id} class=${visited ? "" : "unvisited"} disabled=${here}
        aria-current=${here ? "location" : undefined} onClick=${() => hand.play(go)}
        style=${{ left: `${(x / WIDTH_PX) * 100}%`, top: `${y}px` }}>
        ${capital(name.replace(/^the /i, ""))}<span class="unseen">${here ? ", where you are" : visited ? "" : ", not yet visited"}</span>
      </button>`;
  };
  return html`
    <div class="map" role="group" aria-label="The map" style=${{ height: `${height}px` }}>
      <svg viewBox=${`0 0 ${WIDTH_PX} ${height}`} preserveAspectRatio="none" aria-hidden="true">${ways.map(way)}</svg>
      ${map.places.filter(({ id }) => spots.has(id)).map(place)}
    </div>
    <p class="legend">Touch a place to go there.<br />Dashed: not yet visited.${ways.some((each) => each.barred) && " Crossed: barred."}</p>`;
}
