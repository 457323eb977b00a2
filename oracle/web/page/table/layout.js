// Where the places of the map lie: on a honeycomb three cells wide, which grows up and down.
// A place stays where it was unless moving it untangles something.

const REACH = 3;
const PASSES = 4;
const COST = { throughPlace: 9, crossing: 4, moving: 1.5 };

/** A cell is a column from -1 to 1, and a row. The outer columns are at half rows. */
const cellsAround = ({ y }) =>
  [0, -1, 1].flatMap((x) =>
    Array.from({ length: 2 * REACH + 1 }, (_, at) => ({
      x,
      y: Math.floor(y) + REACH - at + (x ? 0.5 : 0),
    })),
  );

const same = (a, b) => a.x === b.x && a.y === b.y;
const side = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
const cross = (a, b, c, d) =>
  side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
const length = (a, b) => Math.hypot((a.x - b.x) * 0.87, a.y - b.y);

/** Whether a way would pass under a place's label, which is much wider than it is tall. */
function passesUnder(a, b, place) {
  for (let step = 1; step < 12; step++) {
    const [x, y] = [a.x + ((b.x - a.x) * step) / 12, a.y + ((b.y - a.y) * step) / 12];
    if (Math.abs(x - place.x) < 0.38 && Math.abs(y - place.y) < 0.27) return true;
  }
  return false;
}

/** How untidy these places, and the ways from them, make the map. */
function untidiness(ids, spots, ways) {
  const drawn = ways.filter(({ from, to }) => spots.has(from) && spots.has(to));
  const own = drawn.filter(({ from, to }) => ids.includes(from) || ids.includes(to));
  const ends = ({ from, to }) => [spots.get(from), spots.get(to)];
  let cost = 0;
  for (const way of drawn) {
    const [a, b] = ends(way);
    const isOwn = own.includes(way);
    for (const id of isOwn ? spots.keys() : ids) {
      const isEnd = id === way.from || id === way.to;
      if (!isEnd && passesUnder(a, b, spots.get(id))) cost += COST.throughPlace;
    }
    if (!isOwn) continue;
    cost += length(a, b) ** 1.5;
    cost += COST.crossing * drawn.filter((other) => cross(a, b, ...ends(other))).length;
  }
  return cost;
}

const neighbours = (id, ways) =>
  ways.flatMap(({ from, to }) => (from === id ? [to] : to === id ? [from] : []));

function add(id, spots, ways) {
  const taken = [...spots.values()];
  const lowest = { y: Math.max(0, ...taken.map(({ y }) => y)) };
  const near = neighbours(id, ways).find((other) => spots.has(other));
  const free = [spots.get(near) ?? lowest, lowest]
    .flatMap(cellsAround)
    .filter((cell) => !taken.some((spot) => same(spot, cell)));
  const costs = free.map((cell) => untidiness([id], spots.set(id, cell), ways));
  spots.set(id, free[costs.indexOf(Math.min(...costs))]);
}

/** Move a place, or swap it with another, where that is worth it. Returns whether it was. */
function untangle(id, spots, ways) {
  const home = spots.get(id);
  const now = untidiness([id], spots, ways);
  if (now < neighbours(id, ways).length + COST.moving) return false;
  let best = { gain: COST.moving };
  for (const cell of cellsAround(home).filter((each) => !same(each, home))) {
    const other = [...spots.keys()].find((key) => same(spots.get(key), cell));
    const ids = other ? [id, other] : [id];
    const tried = new Map(spots).set(id, cell);
    if (other) tried.set(other, home);
    const gain = (other ? untidiness(ids, spots, ways) : now) - untidiness(ids, tried, ways);
    if (gain > best.gain) best = { gain, cell, other };
  }
  if (best.cell) spots.set(id, best.cell);
  if (best.other) spots.set(best.other, home);
  return Boolean(best.cell);
}

/** The cell of each place that is joined to `here`, given the cells that they had `before`. */
export function layOut({ here, places, ways }, before) {
  const joined = new Set([here]);
  for (const id of joined) for (const next of neighbours(id, ways)) joined.add(next);
  const spots = new Map(before.filter(([id]) => joined.has(id)));
  if (!spots.size) spots.set(places.find(({ id }) => joined.has(id)).id, { x: 0, y: 0 });
  // A Map's loop reaches what is added during it, so this spreads outward from the known places.
  const added = [];
  for (const id of spots.keys()) {
    for (const next of neighbours(id, ways).filter((each) => !spots.has(each))) {
      add(next, spots, ways);
      added.push(next);
    }
  }
  let unsettled = [here, ...added];
  for (let pass = 0; pass < PASSES; pass++) {
    const nearby = new Set(unsettled.flatMap((id) => [id, ...neighbours(id, ways)]));
    unsettled = [...nearby].filter((id) => untangle(id, spots, ways));
  }
  return spots;
}
