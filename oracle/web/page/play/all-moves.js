// Every move of the rules, with its chance, or the reason that it cannot be made now.

import { Dialog, html, Problem, useLoaded } from "../ui.js";

export function AllMoves({ session, onClose }) {
  const [moves, error] = useLoaded(() => session.get("moves"), [session.view.stamp]);
  const { lead, has_model } = session.view.table;
  const groups = Map.groupBy(moves ?? [], (move) => move.who || move.fold || "The party");
  const play = (line) => {
    session.play(line);
    onClose();
  };
  const row = ({ label, about, odds, barred, line }) => html`
    <li key=${line}>
      <button type="button" disabled=${Boolean(barred)} data-line=${line} onClick=${() => play(line)}>
        <b>${label}</b><span class="odds">${barred ? "" : odds}</span><small>${barred || about}</small>
      </button>
    </li>`;
  return html`
    <${Dialog} title="All moves" onClose=${onClose}>
      <p class="notice">
        Anything else can be tried in your own words.${has_model && " The chances here are the house GM's, and you see the model's own ruling before a deed is rolled."}
      </p>
      <${Problem} text=${error} />
      ${[...groups].map(
        ([who, theirs]) => html`
          <details class="all-moves" key=${who} open=${[lead, "The party"].includes(who)}>
            <summary>${who}</summary>
            <ul>${theirs.toSorted((a, b) => Boolean(a.barred) - Boolean(b.barred)).map(row)}</ul>
          </details>`,
      )}
    <//>`;
}
