// The playing screen: the book, and the table beside it.

import { GMDialog } from "../start/gm.js";
import { Library } from "../start/library.js";
import { Strip } from "../table/gauges.js";
import { Known, Owed } from "../table/known.js";
import { Table } from "../table/table.js";
import { html, Problem, useEffect, useKept, useMemo, useRef, useState } from "../ui.js";
import { AllMoves } from "./all-moves.js";
import { Journal } from "./journal.js";
import { LineBox } from "./line-box.js";
import { Moves } from "./moves.js";
import { setNames } from "./names.js";
import { Pen } from "./pen.js";
import { Prompt } from "./prompt.js";
import { useSession } from "./session.js";
import { Opening, Story } from "./story.js";

const DIALOGS = { Journal, Files: Library, GM: GMDialog };

export function Play({ name, leave, themeButton }) {
  const session = useSession(name);
  const [side, setSide] = useState("story");
  const [dialog, setDialog] = useState("");
  const [realDice, setRealDice] = useKept(`real dice ${name}`, null);
  const [subject, setSubject] = useState("");
  const box = useRef();
  const { view } = session;
  session.realDice = realDice ?? view?.real_dice ?? false;

  useEffect(() => {
    if (view?.over) leave();
  }, [view?.over]);
  useEffect(() => {
    document.title = `${view?.title ?? name} · oracle`;
  }, [view?.title]);

  // On a phone, whatever is done at the table brings the story back into sight.
  const hand = {
    open: (key, event) => {
      event.preventDefault();
      setSubject(key);
      setDialog(key.startsWith("#") ? "Known" : "Owed");
    },
    play: (line) => {
      setSide("story");
      return session.play(line);
    },
    write: (text) => {
      setSide("story");
      box.current.write(text);
    },
  };
  const Open = { ...DIALOGS, AllMoves, Known, Owed }[dialog];
  useMemo(() => setNames(view?.table?.known ?? []), [view?.stamp, Boolean(view?.table)]);
  const openName = (event) =>
    event.target.dataset.known && hand.open(event.target.dataset.known, event);
  const sideButton = (which, label) => html`
    <button type="button" aria-pressed=${side === which} onClick=${() => setSide(which)}>
      ${label}
    </button>`;

  return html`
    <div class="play" data-side=${side} data-stamp=${view?.stamp} onClick=${openName}>
      <header class="running-head">
        <button type="button" class="quiet" onClick=${leave}>
          <span aria-hidden="true">‹ </span>Stories
        </button>
        <h1>${view?.title ?? name}</h1>
        <nav aria-label="More">
          ${Object.keys(DIALOGS).map(
            (each) => html`
              <button type="button" class="quiet" onClick=${() => setDialog(each)}>${each}</button>`,
          )}
          ${themeButton}
        </nav>
      </header>
      <main class="book">
        ${
          view?.table
            ? html`<${Book} session=${session} box=${box} setRealDice=${setRealDice} showAll=${() => setDialog("AllMoves")} />`
            : html`<${Opening} session=${session} />`
        }
      </main>
      <aside class="table" aria-label="The table">
        ${view?.table && html`<${Table} session=${session} hand=${hand} />`}
      </aside>
      <nav class="sides" aria-label="Show">
        ${sideButton("story", "Story")}${sideButton("table", "Table")}
      </nav>
      ${Open && html`<${Open} key=${dialog + subject} session=${session} subject=${subject} onClose=${() => setDialog("")} />`}
    </div>`;
}

function Book({ session, box, setRealDice, showAll }) {
  const { view } = session;
  const { prompt, table } = view;
  const { answer } = session;
  useEffect(() => {
    if (view.given_back) box.current.restore(view.given_back);
  }, [view.stamp, view.given_back]);
  return html`
    <${Story} session=${session}>
      ${
        prompt &&
        html`<${Prompt} prompt=${prompt} notices=${view.notices} answer=${answer}
        reword=${(stake, words) => session.move("reword", { stake, words })} />`
      }
      ${!prompt && !view.busy && table.asked && html`<${Pen} session=${session} asked=${table.asked} />`}
    <//>
    <div class="foot">
      <${Problem} text=${session.offline || session.problem || view.error} />
      ${table.state.fight && html`<${Strip} status=${table.status} />`}
      ${!prompt && html`<${Moves} session=${session} showAll=${showAll} />`}
      <${LineBox} session=${session} handle=${box} answer=${answer} setRealDice=${setRealDice} />
    </div>`;
}
