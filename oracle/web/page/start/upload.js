// The player's own files, with what `oracle check` makes of each.

import { upload } from "../api.js";
import { Dialog, html, Problem, useState } from "../ui.js";

const MOST_BYTES = 5_000_000;
const NEXT = {
  parties: (name) => `Choose it when you begin a story, or type /join ${name}`,
  adventures: (name) => `Choose it when you begin a story, or type /adventure ${name}`,
  rules: () => "Choose them when you begin a story.",
  tables: () => "They are at hand in every session.",
};

async function checked(file) {
  if (file.size > MOST_BYTES)
    throw new Error(`It is larger than the limit of ${MOST_BYTES.toLocaleString("en")} bytes.`);
  return upload(file);
}

export function UploadDialog({ onClose, onKept }) {
  const [reports, setReports] = useState([]);
  async function add({ currentTarget: input }) {
    const files = [...input.files];
    input.value = "";
    for (const file of files) {
      const report = await checked(file).catch((error) => ({
        name: file.name,
        error: error.message,
      }));
      setReports((before) => [report, ...before]);
      if (!report.error) onKept?.(report);
    }
  }
  return html`
    <${Dialog} title="Your own files" onClose=${onClose}>
      <p>Parties, adventures, random tables, foes and house rules. Each is checked, and kept if it is sound.</p>
      <label class="field">
        <span>Choose files</span>
        <input type="file" multiple accept=".toml,.md,.markdown,.txt,.csv,.tsv" onChange=${add} />
      </label>
      <div aria-live="polite">
        ${reports.map(
          ({ name, kind, lines, warnings, error }) => html`
            <section class="report">
              <h3>${name}: ${error ? "not kept" : "kept"}</h3>
              <${Problem} text=${error} />
              ${lines && html`<p class="columns">${lines.join("\n")}</p>`}
              ${warnings?.map((warning) => html`<p class="notice">Warning: ${warning}</p>`)}
              ${kind && html`<p class="notice">${NEXT[kind](name)}</p>`}
            </section>`,
        )}
      </div>
    <//>`;
}
