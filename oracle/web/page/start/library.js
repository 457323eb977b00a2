// The player's own files: adding and removing them, and choosing those that a story uses.

import { get, post, upload } from "../api.js";
import { Dialog, ForGood, html, Problem, useLoaded, useState } from "../ui.js";
import { Builder } from "./builder.js";

const ENDINGS = ".toml,.md,.markdown,.txt,.csv,.tsv,.json,.png,.charx,.yml,.yaml,.db";

/** How a file that has been kept comes into play, from inside a story played by `playing`. */
function howToUse({ kind, rules }, playing) {
  if (!playing) return "It is chosen for the story that you are about to begin.";
  if (kind === "rules" || (rules && rules !== playing))
    return `Choose it when you begin a story, under the ${rules} rules.`;
  return "No story has it yet. Its button below brings it into this one.";
}

const Files = ({ title, rows, buttons }) =>
  rows?.length > 0 &&
  html`<section class="report" aria-label=${title}>
    <h3>${title}</h3>
    <ul class="file-list">
      ${rows.map((row) => html`<li key=${row.id}><span>${row.id} <small>${row.about}</small></span>${buttons(row)}</li>`)}
    </ul>
  </section>`;

const fileButton = (label, { id }, onClick, look = "") =>
  html`<button type="button" class=${look} aria-label=${`${label}: ${id}`} onClick=${onClick}>${label}</button>`;

/** Inside a story it is given the `session`. On the first page it is given the chosen `rules`. */
export function Library({ session, rules, onClose, onKept, onChanged }) {
  const playing = session?.view?.table?.rules;
  const [reports, setReports] = useState([]);
  const [changes, setChanges] = useState(0);
  const [editing, setEditing] = useState();
  const [problem, setProblem] = useState("");
  const [all = [], error] = useLoaded(() => get("library"), [changes]);
  const [story] = useLoaded(
    async () => playing && session.get("files"),
    [changes, session?.view?.opened],
  );
  const changed = () => {
    setProblem("");
    setChanges((count) => count + 1);
    onChanged?.();
  };

  async function add({ currentTarget: input }) {
    const files = [...input.files];
    input.value = "";
    for (const file of files) {
      const report = await upload(file, playing ?? rules).catch((fault) => ({
        error: fault.message,
      }));
      setReports((before) => [{ ...report, sent: file.name }, ...before]);
      if (!report.error) onKept?.(report);
      changed();
    }
  }
  const remove = ({ id }, removed) =>
    post("remove", { file: id, removed }).then(changed, (fault) => setProblem(fault.message));
  const erase = ({ id }) =>
    post("erase_file", { file: id }).then(changed, (fault) => setProblem(fault.message));
  const whenRemoved = (row) => html`
    ${fileButton("Restore", row, () => remove(row, false))}
    <${ForGood} label="Delete" name=${`Delete: ${row.id}`} question="Delete this file for good?" onYes=${() => erase(row)} />`;
  const play = (line) => {
    session.play(line);
    onClose();
  };
  const buttons = (row) => {
    const fits = playing && (row.rules ?? playing) === playing;
    const isParty = row.kind === "parties" && row.rules;
    return [
      fits &&
        story?.spare.some(({ id }) => id === row.id) &&
        fileButton("Add", row, () => session.move("add_file", { file: row.id })),
      fits && isParty && fileButton("Join", row, () => play(`/join ${row.id}`)),
      fits &&
        row.kind === "adventures" &&
        fileButton("Begin", row, () => play(`/adventure ${row.id}`)),
      isParty &&
        fileButton("Edit", row, () => setEditing({ rules: row.rules, party: row.id }), "quiet"),
      fileButton("Remove", row, () => remove(row, true), "quiet"),
    ];
  };
  if (editing)
    return html`<${Builder} ...${editing} onBuilt=${changed} onClose=${() => setEditing()} />`;

  const isUsed = (row) => story?.used.some(({ id }) => id === row.id) && row.kind !== "parties";
  const removed = all.filter((row) => row.removed);
  return html`
    <${Dialog} title="Your library" onClose=${onClose}>
      <p>
        Parties, adventures, settings, tables, foes and house rules; and other tools' character cards,
        lorebooks, dungeons, roll tables and stat blocks.
      </p>
      <div class="row begin">
        <label class="field">
          <span>Choose files</span>
          <input type="file" multiple accept=${ENDINGS} onChange=${add} />
        </label>
        ${playing && html`<button type="button" onClick=${() => setEditing({ rules: playing })}>Build a party</button>`}
      </div>
      <div aria-live="polite">${reports.map((report) => html`<${Report} report=${report} playing=${playing} />`)}</div>
      <${Problem} text=${error || session?.problem} />
      <${Files} title="This story uses" rows=${story?.used}
        buttons=${(row) => fileButton("Take out", row, () => session.move("take_out", { file: row.id }))} />
      <${Files} title=${playing ? "Not in this story" : "In the library"}
        rows=${all.filter((row) => !row.removed && !isUsed(row))} buttons=${buttons} />
      ${
        removed.length > 0 &&
        html`<details class="bin">
          <summary>Removed (${removed.length})</summary>
          <p class="notice">The stories that already use one still have it.</p>
          <${Files} title="Removed" rows=${removed} buttons=${whenRemoved} />
        </details>`
      }
      <${Problem} text=${problem} />
    <//>`;
}

function Report({ report, playing }) {
  const { error, name, sent, imported = [], lines, warnings = [] } = report;
  const fate = error ? "not kept" : name === sent ? "kept" : `kept as ${name}`;
  return html`
    <section class="report">
      <h3>${sent}: ${fate}</h3>
      <${Problem} text=${error} />
      ${imported.map((line) => html`<p class="notice">${line}</p>`)}
      ${lines && html`<p class="columns">${lines.join("\n")}</p>`}
      ${warnings.map((warning) => html`<p class="notice">Warning: ${warning}</p>`)}
      ${!error && html`<p class="notice">${howToUse(report, playing)}</p>`}
    </section>`;
}
