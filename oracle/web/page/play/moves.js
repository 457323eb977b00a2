// What can be done with one touch. Alt and a number presses a button from the keyboard.

import { html, useEffect, useRef, useState } from "../ui.js";

const narrow = matchMedia("(width < 52rem)");
/** When there are too many moves, these kinds each fold into one button, the first soonest. */
const FOLDS = [
  ["Accuse", /^\/accuse /],
  ["Things", /^\/(look|take|buy) /],
  ["Go to", /^\/go /],
  ["Talk", /^\/(talk|press) /],
  ["Rest", /^\/rest /],
  ["Advances", /^\/advance /],
];

/** The moves in their order, with each folded kind in the place of its first. */
function folded(moves, most) {
  let shown = moves;
  const always = new Set(moves.map((move) => move.fold).filter(Boolean));
  for (const [label, kind] of [...[...always].map((label) => [label]), ...FOLDS]) {
    const inside = moves.filter((move) => (kind ? kind.test(move.line) : move.fold === label));
    // A slip of the finger should never accuse anyone.
    const folds = !kind || label === "Accuse" || (shown.length > most && inside.length > 1);
    if (!folds) continue;
    shown = shown.flatMap((move) =>
      move === inside[0] ? { label, inside } : inside.includes(move) ? [] : move,
    );
  }
  return shown;
}

export function Moves({ session, showAll }) {
  const { busy, table, stamp } = session.view;
  const [opened, setOpened] = useState({});
  const self = useRef();
  useEffect(() => {
    const onKey = (event) => {
      const at = event.code.match(/^Digit([1-9])$/)?.[1] - 1;
      const button = (self.current.querySelector(".tray") ?? self.current).querySelectorAll(
        "button",
      )[at];
      // On a Mac, Alt and a number may type a sign such as #.
      if (!button || !event.altKey || event.ctrlKey || event.repeat || !/\d/.test(event.key))
        return;
      event.preventDefault();
      button.click();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  const shown = folded(table.moves, narrow.matches ? 5 : 9);
  const open = shown.find((each) => each.inside && each.label === opened[stamp]);
  const move = ({ label, line, odds, about, who, fold }) => html`
    <button type="button" aria-disabled=${busy} data-line=${line} title=${about} onClick=${() => session.play(line)}>
      ${fold === "Abilities" && table.sheets.length > 1 && `${who}: `}${label}${odds && html` <small>${odds}</small>`}
    </button>`;
  const tray = (each) => html`
    <button type="button" class="fold" aria-expanded=${each === open}
      onClick=${() => setOpened(each === open ? {} : { [stamp]: each.label })}>
      ${each.label}… <small>${each.inside.length}</small>
    </button>`;
  return html`
    <div aria-live="polite">${table.waiting && html`<p class="waiting">${table.waiting}</p>`}</div>
    <div class="next" ref=${self} role="group" aria-label="What next"
      onKeyDown=${(event) => event.key === "Escape" && setOpened({})}>
      <div class=${table.waiting ? "moves answers" : "moves"}>
        ${shown.map((each) => (each.inside ? tray(each) : move(each)))}
        ${!table.waiting && table.lead && html`<button type="button" class="more" aria-haspopup="dialog" onClick=${showAll}>All moves</button>`}
      </div>
      ${open && html`<div class="moves tray" role="group" aria-label=${open.label}>${open.inside.map(move)}</div>`}
    </div>`;
}
