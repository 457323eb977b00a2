// The player's own files: what `oracle check` makes of each, and which of them a story uses.

import { upload } from "../api.js";
import { Dialog, html, Problem, useLoaded, useState } from "../ui.js";

const MOST_BYTES = 5_000_000;

async function checked(file) {
  if (file.size > MOST_BYTES)
    throw new Error(`It is larger than the limit of ${MOST_BYTES.toLocaleString("en")} bytes.`);
  return upload(file);
}

/** How a file that has been kept comes into play, from inside a story played by `playing`. */
function howToUse({ kind, name, rules }, playing) {
  if (!playing) return "It is chosen for the story that you are about to begin.";
  if (kind === "rules" || (rules && rules !== playing))
    return `Choose it when you begin a story, under the ${rules} rules.`;
  if (kind === "content") return "No story has it yet. Add it to this one above.";
  const command = kind === "parties" ? "join" : "adventure";
  return `Choose it when you begin a story, or type /${command} ${name}`;
}

export function UploadDialog({ session, onClose, onKept }) {
  const [reports, setReports] = useState([]);
  async function add({ currentTarget: input }) {
    const files = [...input.files];
    input.value = "";
    for (const file of files) {
      const report = await checked(file).catch((error) => ({ error: error.message }));
      setReports((before) => [{ ...report, sent: file.name }, ...before]);
      if (!report.error) onKept?.(report);
    }
  }
  const fate = ({ error, name, sent }) =>
    error ? "not kept" : name === sent ? "kept" : `kept as ${name}`;
  return html`
    <${Dialog} title="Your own files" onClose=${onClose}>
      <p>Parties, adventures, settings, random tables, foes and house rules. Each is checked, and kept if it is sound.</p>
      <label class="field">
        <span>Choose files</span>
        <input type="file" multiple accept=".toml,.md,.markdown,.txt,.csv,.tsv" onChange=${add} />
      </label>
      ${session?.view?.table && html`<${StoryFiles} session=${session} uploads=${reports.length} />`}
      <div aria-live="polite">
        ${reports.map(
          (report) => html`
            <section class="report">
              <h3>${report.sent}: ${fate(report)}</h3>
              <${Problem} text=${report.error} />
              ${report.lines && html`<p class="columns">${report.lines.join("\n")}</p>`}
              ${report.warnings?.map((warning) => html`<p class="notice">Warning: ${warning}</p>`)}
              ${report.kind && html`<p class="notice">${howToUse(report, session?.view?.table?.rules)}</p>`}
            </section>`,
        )}
      </div>
    <//>`;
}

function StoryFiles({ session, uploads }) {
  const [files, error] = useLoaded(() => session.get("files"), [uploads, session.view.opened]);
  const list = (title, rows, label, move) =>
    rows?.length > 0 &&
    html`<section class="report" aria-label=${title}>
      <h3>${title}</h3>
      <ul class="file-list">
        ${rows.map(
          ({ id, about }) => html`
            <li key=${id}>
              <span>${id} <small>${about}</small></span>
              <button type="button" aria-label=${`${label}: ${id}`} onClick=${() => session.move(move, { file: id })}>${label}</button>
            </li>`,
        )}
      </ul>
    </section>`;
  return html`
    <${Problem} text=${error || session.problem} />
    ${list("This story uses", files?.used, "Take out", "take_out")}
    ${list("Not in this story", files?.spare, "Add", "add_file")}`;
}
