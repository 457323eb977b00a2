// The whole story from its first page, to read, search and download.

import { Dialog, html, Problem, useLoaded, useRef, useState } from "../ui.js";
import { Turn } from "./turn.js";

const FORMATS = { markdown: "Transcript", story: "Story", html: "Web page", bbcode: "Forum post" };

export function Journal({ session, onClose }) {
  const [text, setText] = useState("");
  const [starts, setStarts] = useState([0]);
  const start = starts.at(-1);
  const [page, error] = useLoaded(
    () => session.get("journal", { text, start }),
    [text, start],
    text ? 200 : 0,
  );
  const top = useRef();
  const turnTo = (next) => {
    setStarts(next);
    top.current.scrollIntoView();
  };
  const search = (event) => {
    setText(event.currentTarget.value);
    setStarts([0]);
  };
  const count = page?.entries.length;
  return html`
    <${Dialog} title="Journal" wide onClose=${onClose}>
      <div class="journal-tools" ref=${top}>
        <input type="search" aria-label="Search the journal" placeholder="Search the journal" maxlength="200" onInput=${search} />
        <p>
          Download
          ${page?.formats.map(
            (format) =>
              html`<a href=${session.address("export", { text: format })} download>${FORMATS[format] ?? format}</a>`,
          )}
        </p>
      </div>
      <${Problem} text=${error} />
      <p class="notice" role="status">
        ${text && page && `${count || "No"}${page.next ? " or more" : ""} ${count === 1 ? "turn holds" : "turns hold"} those words.`}
      </p>
      <div class="leaf">${page?.entries.map((entry) => html`<${Turn} key=${entry.number} entry=${entry} />`)}</div>
      <div class="row">
        ${starts.length > 1 && html`<button type="button" onClick=${() => turnTo(starts.slice(0, -1))}>Previous page</button>`}
        ${page?.next && html`<button type="button" onClick=${() => turnTo([...starts, page.next])}>Next page</button>`}
      </div>
    <//>`;
}
