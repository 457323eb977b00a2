// The house GM answers between the two clicks of a double click, and between a held key's repeats.
// The second would then land on whatever has taken the button's place.

const DOUBLE_CLICK_MS = 400;
const onButton = (event) => event.target.closest("button, [role=button]");

function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** Not every device counts its clicks, so the spot that was pressed is covered for a moment. */
function cover({ clientX, clientY }) {
  const spot = Object.assign(document.createElement("div"), {
    className: "just-pressed",
    onmousedown: drop,
  });
  Object.assign(spot.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(spot);
  setTimeout(() => spot.remove(), DOUBLE_CLICK_MS);
}

export function dropRepeats() {
  const onClick = (event) => {
    // A press from the keyboard has a count of 0.
    if (event.detail && onButton(event)) (event.detail > 1 ? drop : cover)(event);
  };
  const onKey = (event) => event.repeat && event.key === "Enter" && drop(event);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}
