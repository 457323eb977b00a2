// One turn, set as a page: words in the column, and mechanics in the margin.

import { html, useMemo } from "../ui.js";
import { arrows, withDice } from "./dice.js";
import { linksIn, names, withNames } from "./names.js";

const IN_THE_COLUMN = ["@", "?", ">"];
const THE_END = /^The end\. /;
const REVEALED = /^(You now know|Goal): /;

/** A heading begins a new section, and so does a step after one that has been told. */
function sections(lines) {
  const found = [{ words: [], mechanics: [] }];
  for (const [mark, text] of lines) {
    if (mark === "@" && found.at(-1).words.some(([each]) => each === ">"))
      found.push({ words: [], mechanics: [] });
    if (mark === "#") found.push({ heading: text, words: [], mechanics: [] });
    else if (mark === "=>" && REVEALED.test(text)) found.at(-1).words.push(["known", text]);
    else found.at(-1)[IN_THE_COLUMN.includes(mark) ? "words" : "mechanics"].push([mark, text]);
  }
  return found;
}

export const paragraphs = (text) =>
  text
    .split(/\n+/)
    .filter(Boolean)
    .map((paragraph) => html`<p class="prose">${withNames(paragraph)}</p>`);

const LONG_PREMISE = 600;

/** A card's premise may run to pages, and is then folded. */
export function Premise({ text }) {
  const body = text && html`<p class="the-premise">${text}</p>`;
  return text.length > LONG_PREMISE
    ? html`<details><summary>The premise</summary>${body}</details>`
    : body;
}

function words([mark, text]) {
  if (mark === ">") return paragraphs(text);
  if (mark === "known")
    return html`<p class="revealed"><span class="who">${text.match(REVEALED)[1]}</span> ${text.replace(REVEALED, "")}</p>`;
  const [, who, deed] = (mark === "@" && text.match(/^\((.+?)\) (.*)$/s)) || [];
  return html`<p class="said"><span class="who">${mark === "?" ? "Asked" : who}</span> ${deed ?? text}</p>`;
}

function mechanic([mark, line]) {
  const text = line.replace(/^override: \//, "override: ");
  const kind = { "d:": "roll", "->": "result", "=>": "change" }[mark] ?? mark;
  return html`<li class=${kind}>${mark === "d:" ? withDice(text) : arrows(text)}</li>`;
}

/** An ending's verdict and the tally after it are taken out of the margin, to close the page. */
function draw(entry) {
  const at = entry.lines.findLastIndex(([mark, text]) => mark === "->" && THE_END.test(text));
  if (!entry.ends || at < 0) return drawSections(entry);
  const [[, verdict], ...after] = entry.lines.slice(at);
  const tally = after.filter(([mark]) => mark === "=>");
  const lines = [...entry.lines.slice(0, at), ...after.filter((line) => !tally.includes(line))];
  return html`
    ${drawSections({ ...entry, lines })}
    <section class="the-end" aria-label="The ending">
      <h2>${entry.led ? "The Outcome" : "The End"}</h2>
      <p>${verdict.replace(THE_END, "")}</p>
      ${tally.map(([, text]) => html`<p class="notice">${arrows(text)}</p>`)}
    </section>`;
}

function drawSections({ index, lines, rulings, prose, said, begins, led }) {
  // A conclusion that came first would tell the model's story for it.
  const concludes = ([mark, text]) => led && mark === "=>" && text.startsWith("You now know: ");
  const parts = sections(lines.filter((line) => !concludes(line)));
  parts.at(-1).after = lines.filter(concludes).map(([, text]) => words(["known", text]));
  // An adventure that opens the session has the title page.
  const titled = (part) => part.heading && !(index === 1 && part.heading === begins);
  const rolled = parts.filter((part) => part.mechanics.some(([mark]) => mark === "d:"));
  for (const [at, ruling] of [...rulings.entries()].toReversed()) {
    (rolled.length === rulings.length ? rolled[at] : parts[0]).mechanics.unshift([
      "ruling",
      ruling,
    ]);
  }
  parts.at(-1).prose = prose;
  const wordless = !prose && parts.length === 1 && !parts[0].words.length;
  return parts
    .filter((part) => part.heading || part.prose || part.words.length || part.mechanics.length)
    .map(
      (part) => html`
        <div class=${part.heading ? "section opens" : "section"}>
          ${titled(part) && html`<h2>${part.heading}</h2>`}
          <div class="words">
            ${part.words.map(words)}
            ${wordless && said && html`<p class="said command">${said}</p>`}
          </div>
          ${part.mechanics.length > 0 && html`<ul class="mechanics">${part.mechanics.map(mechanic)}</ul>`}
          <div class="told">${paragraphs(part.prose ?? "")}${part.after}</div>
        </div>`,
    );
}

export function Turn({ entry, fresh }) {
  const { number, prose, lines } = entry;
  const links = useMemo(
    () => linksIn(prose, ...lines.map(([, text]) => text)),
    [number, prose, names.source],
  );
  const drawn = useMemo(() => draw(entry), [number, prose, links]);
  // The first turn only lists the party, which is on the table.
  const shown = entry.index > 0 ? drawn : lines.filter(([mark]) => mark === ">").map(words);
  return html`<article class=${fresh ? "turn fresh" : "turn"}>${shown}</article>`;
}

/** What a line that is no turn had to say, such as `/help`. */
export function Aside({ aside }) {
  const line = ([kind, text]) => {
    if (kind === "prose" || kind === ">") return paragraphs(text);
    if (kind === "struck") return html`<p class="notice struck">${text} What stands is above.</p>`;
    return html`<p class=${kind === "status" ? "columns" : "notice"}>${arrows(text)}</p>`;
  };
  return html`
    <div class="aside">
      ${aside.typed && html`<p class="said command">${aside.typed}</p>`}
      ${aside.lines.map(line)}
    </div>`;
}
