// The whole story from its first page, to read, search and download.

import { Dialog, html, Problem, useEffect, useLoaded, useRef, useState } from "../ui.js";
import { Turn } from "./turn.js";

const FORMATS = { markdown: "Transcript", story: "Story", html: "Web page", bbcode: "Forum post" };
const TURNS_BEFORE_A_HIT = 5;

/** Marks each of `spellings` where it begins a word, and changes nothing in the page itself. */
function highlight(root, spellings) {
  const ranges = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    for (const spelling of spellings) {
      for (let at = -1; node.data.includes(spelling, at + 1); ) {
        at = node.data.indexOf(spelling, at + 1);
        const ends = {
          startContainer: node,
          endContainer: node,
          startOffset: at,
          endOffset: at + spelling.length,
        };
        if (!/[a-z]/i.test(node.data[at - 1] ?? "")) ranges.push(new StaticRange(ends));
      }
    }
  }
  CSS.highlights?.set("found", new Highlight(...ranges));
}

export function Journal({ session, onClose }) {
  const [text, setText] = useState("");
  const [starts, setStarts] = useState([0]);
  // A hit that is being read in its place, with the page of results to go back to.
  const [hit, setHit] = useState();
  const query = { text: hit ? "" : text, start: starts.at(-1) };
  const [page, error] = useLoaded(
    () => session.get("journal", query),
    Object.values(query),
    query.text ? 200 : 0,
  );
  const top = useRef();
  const leaf = useRef();
  useEffect(() => {
    highlight(leaf.current, hit?.spellings ?? page?.spellings ?? []);
    const found = page?.total === null && leaf.current.querySelector(".hit");
    if (found) found.focus({ preventScroll: true });
    if (found) found.scrollIntoView({ block: "center" });
  }, [page]);

  const turnTo = (next) => {
    setStarts(next);
    top.current.scrollIntoView();
  };
  const search = (event) => {
    setText(event.currentTarget.value);
    setHit();
    setStarts([0]);
  };
  const goTo = ({ index }) => {
    setHit({ index, starts, spellings: page.spellings });
    setStarts(
      [0, Math.max(index - TURNS_BEFORE_A_HIT, 0)].slice(index > TURNS_BEFORE_A_HIT ? 0 : 1),
    );
  };
  const back = () => {
    setStarts(hit.starts);
    setHit();
  };
  const total = page?.total ?? null;
  const turn = (entry) => html`
    <div key=${entry.number} class=${entry.index === hit?.index ? "hit" : ""} tabindex="-1">
      <${Turn} entry=${entry} />
      ${total !== null && html`<button type="button" class="quiet to-hit" onClick=${() => goTo(entry)}>Read it in its place</button>`}
    </div>`;
  return html`
    <${Dialog} title="Journal" wide onClose=${onClose}>
      <div class="journal-tools" ref=${top}>
        <input type="search" aria-label="Search the journal" placeholder="Words, or a “phrase”" maxlength="200" onInput=${search} />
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
        ${total !== null && `${total || "No"} ${total === 1 ? "turn holds" : "turns hold"} those words.`}
      </p>
      <div class="leaf" ref=${leaf}>${page?.entries.map(turn)}</div>
      <div class=${hit ? "pinned" : ""}>
        <div class="row">
          ${hit && html`<button type="button" onClick=${back}>Back to the results</button>`}
          ${starts.length > 1 && html`<button type="button" onClick=${() => turnTo(starts.slice(0, -1))}>Previous page</button>`}
          ${page?.next && html`<button type="button" onClick=${() => turnTo([...starts, page.next])}>Next page</button>`}
        </div>
      </div>
    <//>`;
}
