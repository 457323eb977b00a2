// A line of mechanics, with each die in it drawn as a die.

import { html } from "../ui.js";

// "d20 14", "3d6 [4 3 4]", "2 FD [3 5]"
const ROLL = /\bd(\d+) (\d+)\b|(?:\b\d*d(\d+)\S* )?\[(\d+(?: \d+){0,11})\]/g;
const SHAPES = {
  4: "M16 2 31 28H1z",
  8: "M16 1 31 16 16 31 1 16z",
  10: "M16 1 31 14v6L16 31 1 20v-6z",
  12: "M16 1 31 12l-6 18H7L1 12z",
  20: "M16 .8 29.5 8.4v15.2L16 31.2 2.5 23.6V8.4z",
  100: "M10 1.5h12l8.5 8.5v12L22 30.5H10L1.5 22V10z",
};
const CUBE = "M7 3h18a4 4 0 0 1 4 4v18a4 4 0 0 1-4 4H7a4 4 0 0 1-4-4V7a4 4 0 0 1 4-4z";

export const Die = ({ sides, face }) => html`
  <span class="die" data-sides=${sides} title=${`d${sides}`}>
    <svg viewBox="0 0 32 32" aria-hidden="true"><path d=${SHAPES[sides] ?? CUBE} /></svg>
    <span class="unseen">d${sides}${" "}</span><b>${face}</b>
  </span>`;

export const arrows = (text) =>
  text.replace(/(\d) -> (?=\d)/g, "$1\u00a0→\u00a0").replaceAll(" -> ", " →\u00a0");

export function withDice(text) {
  const parts = [];
  let at = 0;
  for (const found of text.matchAll(ROLL)) {
    const [whole, sides, face, poolSides, pool] = found;
    const named = whole.match(/^\S+ (?=\[)/)?.[0] ?? "";
    parts.push(arrows(text.slice(at, found.index)), named);
    for (const each of (face ?? pool).split(" ")) {
      parts.push(html`<${Die} sides=${sides ?? poolSides ?? 6} face=${each} />`);
    }
    at = found.index + whole.length;
  }
  return [...parts, arrows(text.slice(at))];
}
