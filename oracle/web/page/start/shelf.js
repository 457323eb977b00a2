// The saved stories, to carry on with, rename, delete and restore.

import { get, post } from "../api.js";
import {
  ForGood,
  html,
  listed,
  Problem,
  submitted,
  useEffect,
  useLoaded,
  useRef,
  useState,
} from "../ui.js";

const LISTED = 4;
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

function ago(seconds) {
  const passed = Date.now() / 1000 - seconds;
  const [unit, size] = UNITS.find(([, length]) => passed >= length) ?? [];
  const words = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  return unit ? words.format(-Math.floor(passed / size), unit) : "just now";
}

/** What this browser keeps for a story, such as a half-typed line, goes where the story goes. */
function moveKept(from, to) {
  for (const storage of [localStorage, sessionStorage]) {
    for (const what of ["draft", "history", "real dice"]) {
      const kept = storage.getItem(`${what} ${from}`);
      storage.removeItem(`${what} ${from}`);
      if (kept && to) storage.setItem(`${what} ${to}`, kept);
    }
  }
}

export function Shelf({ open }) {
  const [done, setDone] = useState({});
  const [shelf, error] = useLoaded(() => get("shelf"), [done]);
  const [all, setAll] = useState(false);
  const [renaming, setRenaming] = useState("");
  const [problem, setProblem] = useState("");
  const status = useRef();

  async function change(what, story, title) {
    try {
      const { name } = await post(what, { name: story.name, title });
      const inBin = (each, is) => (is ? `bin/${each}` : each);
      moveKept(inBin(story.name, what === "restore"), inBin(name, what === "delete"));
      setDone({ what, name, title: title ?? story.title });
      setRenaming("");
      setProblem("");
      // The button that was pressed is gone, and would leave a keyboard nowhere.
      status.current.focus({ preventScroll: true });
    } catch (refusal) {
      setProblem(refusal.message);
    }
  }
  async function empty() {
    try {
      for (const { name } of shelf.bin) {
        await post("erase", { name });
        moveKept(`bin/${name}`);
      }
      setProblem("");
    } catch (refusal) {
      setProblem(refusal.message);
    }
    setDone({});
    status.current.focus({ preventScroll: true });
  }
  const action = (label, story, onClick) => html`
    <button type="button" class="quiet" aria-label=${`${label}: ${story.title}`} onClick=${onClick}>${label}</button>`;
  const row = (story) =>
    story.name === renaming
      ? html`<${Rename} story=${story} save=${(title) => change("rename", story, title)} cancel=${() => setRenaming("")} />`
      : html`
          <button type="button" class="spine" onClick=${() => open(story.name)}><${Spine} ...${story} /></button>
          <div class="actions">
            ${action("Rename", story, () => setRenaming(story.name))}
            ${action("Delete", story, () => change("delete", story))}
          </div>`;

  if (!shelf?.stories.length && !shelf?.bin.length) return html`<${Problem} text=${error} />`;
  const { stories, bin } = shelf;
  const news = { rename: "is the new title", delete: "is in the bin", restore: "is back" };
  return html`
    <section aria-label="Carry on">
      <h2>Carry on</h2>
      <ul class="shelf">
        ${stories.slice(0, all ? undefined : LISTED).map((story) => html`<li key=${story.name}>${row(story)}</li>`)}
      </ul>
      <${Problem} text=${problem} />
      <p class="notice" aria-live="polite" tabindex="-1" ref=${status}>
        ${done.what && `“${done.title}” ${news[done.what]}.`}
        ${done.what === "delete" && action("Undo", done, () => change("restore", done))}
      </p>
      ${!all && stories.length > LISTED && html`<button type="button" class="quiet" onClick=${() => setAll(true)}>All ${stories.length} stories</button>`}
      ${
        bin.length > 0 &&
        html`<details class="bin">
          <summary>The bin (${bin.length})</summary>
          <ul class="shelf">
            ${bin.map(
              (story) => html`
                <li key=${story.name}>
                  <div class="spine"><${Spine} ...${story} /></div>
                  <div class="actions">${action("Restore", story, () => change("restore", story))}</div>
                </li>`,
            )}
          </ul>
          <${ForGood} label="Empty the bin" onYes=${empty}
            question=${`Delete ${bin.length > 1 ? `these ${bin.length} stories` : "this story"} for good?`} />
        </details>`
      }
    </section>`;
}

function Spine({ name, title, party = [], place, last, saved, error }) {
  const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const savedAs = !letters(title).includes(letters(name)) && `saved as ${name}`;
  return html`
    <b>${title}</b>
    <small>${[listed(party), place, ago(saved), savedAs].filter(Boolean).join(" · ")}</small>
    <span>${error || last}</span>`;
}

function Rename({ story, save, cancel }) {
  const box = useRef();
  useEffect(() => box.current.select(), []);
  return html`
    <form class="row" onSubmit=${submitted(({ title }) => save(title))}
      onKeyDown=${(event) => event.key === "Escape" && cancel()}>
      <input ref=${box} name="title" aria-label="The new title" required maxlength="200" autocomplete="off" defaultValue=${story.title} />
      <button class="primary">Save</button>
      <button type="button" class="quiet" onClick=${cancel}>Cancel</button>
    </form>`;
}
