// The map, as the server draws it. A touch on any place walks there.

import { html, Problem, useLoaded } from "../ui.js";

export function PlaceMap({ session, story: { map }, hand }) {
  const [drawing, error] = useLoaded(async () => map && session.get("map"), [JSON.stringify(map)]);
  if (!map) return html`<p class="empty">The map is drawn as you explore.</p>`;
  if (!drawing) return html`<${Problem} text=${error} />`;

  const { width, height, box, spots, ways } = drawing;
  const share = (part, whole) => `${(part / whole) * 100}%`;
  const way = ({ points, barred, middle: [x, y] }) => html`
    <path class=${barred ? "barred" : ""} d=${`M${points.join("L")}`} />
    ${barred && html`<path class="bolt" d=${`M${x - 4} ${y - 4}l8 8m0-8l-8 8`} />`}`;
  const place = ({ id, at: [x, y], name, label, here, visited }) => html`
    <button type="button" key=${id} class=${visited ? "" : "unvisited"} disabled=${here} title=${name}
      aria-label=${`${name}${here ? ", where you are" : visited ? "" : ", not yet visited"}`}
      aria-current=${here ? "location" : undefined}
      onClick=${() => hand.play(map.places.find((each) => each.id === id).go)}
      style=${{ left: share(x, width), top: share(y, height), width: share(box[0], width), height: share(box[1], height) }}>
      ${label.join("\n")}
    </button>`;
  return html`
    <div class="map" role="group" aria-label="The map" style=${{ aspectRatio: `${width} / ${height}` }}>
      <svg viewBox=${`0 0 ${width} ${height}`} aria-hidden="true">${ways.map(way)}</svg>
      ${spots.map(place)}
    </div>
    <p class="legend">Touch a place to go there.<br />Dashed: not yet visited.${ways.some((each) => each.barred) && " Crossed: barred."}</p>`;
}
