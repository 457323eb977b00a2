// The story so far, which follows its own end as it grows.

import { html, listed, Problem, useEffect, useLayoutEffect, useRef } from "../ui.js";
import { Aside, Premise, paragraphs, Turn } from "./turn.js";

const NEAR_PX = 80;
const HEADROOM_PX = 20;

const Thinking = ({ session }) => html`
  <p class="thinking">
    <span role="status">The GM is thinking</span>
    <button type="button" onClick=${session.stop}>Stop waiting</button>
  </p>`;

export function Opening({ session }) {
  const { lastPage, offline, view } = session;
  const scroller = useRef();
  useLayoutEffect(() => scroller.current.scrollTo(0, scroller.current.scrollHeight), [lastPage]);
  return html`
    <div class="scroll" ref=${scroller}>
      <div class="leaf">
        ${lastPage.map((entry) => html`<${Turn} key=${entry.number} entry=${entry} />`)}
        ${paragraphs(view?.opening ?? "")}
        ${view?.busy && html`<${Thinking} session=${session} />`}
      </div>
    </div>
    <div class="foot opening">
      <${Problem} text=${offline} />
      ${lastPage.length > 0 && !offline && html`<p class="notice" role="status">Setting the table…</p>`}
    </div>`;
}

/** The end of the story, or the start of the newest turn if that is too long to be seen whole. */
function readingPlace(scroller, { prompt, busy, asides, entries }) {
  const end = scroller.scrollHeight - scroller.clientHeight;
  const newest = entries.at(-1);
  const aside = asides.at(-1);
  const card = prompt && scroller.querySelector(".prompt");
  // A card that is too long for the screen opens at its top, where the chance is.
  if (card) return Math.min(end, card.offsetTop - HEADROOM_PX / 2);
  if (prompt || busy) return end;
  const isAside = aside?.typed && aside.after === newest.number;
  if (!isAside && newest.index <= 1) return 0;
  const last = [...scroller.querySelectorAll(isAside ? ".aside" : ".turn")].at(-1);
  return Math.min(end, last.offsetTop - HEADROOM_PX);
}

const sizeOf = ({ scrollHeight, clientHeight }) => `${scrollHeight} ${clientHeight}`;

/** Follow the story, unless the reader has moved away. A new move returns to it. */
function useFollowing(view) {
  const scroller = useRef();
  const state = useRef({}).current;
  state.view = view;
  const follow = () => {
    if (!scroller.current) return;
    state.size = sizeOf(scroller.current);
    if (!state.following) return;
    scroller.current.scrollTo(0, readingPlace(scroller.current, state.view));
    state.top = scroller.current.scrollTop;
  };
  useLayoutEffect(() => {
    state.following = true;
    follow();
  }, [view.stamp]);
  useEffect(() => {
    const observer = new ResizeObserver(follow);
    observer.observe(scroller.current);
    observer.observe(scroller.current.firstElementChild);
    return () => observer.disconnect();
  }, []);
  const onScroll = ({ currentTarget }) => {
    const { scrollTop } = currentTarget;
    // A change of size, as when a phone's keyboard opens, also scrolls. That is not the reader.
    if (state.size !== sizeOf(currentTarget) || scrollTop === state.top) return;
    state.following = Math.abs(scrollTop - readingPlace(currentTarget, view)) < NEAR_PX;
  };
  return { ref: scroller, onScroll };
}

export function Story({ session, children }) {
  const { view, entries } = session;
  const scrolling = useFollowing(view);
  const atFirst = useRef({ from: entries[0].index, newest: entries.at(-1).number }).current;

  const turn = (entry) => [
    html`<${Turn} key=${entry.number} entry=${entry} fresh=${entry.number > atFirst.newest} />`,
    ...view.asides
      .filter((aside) => aside.after === entry.number)
      .map((aside) => html`<${Aside} key=${`aside ${aside.id}`} aside=${aside} />`),
  ];
  // Turns loaded from further back are outside the live region, so they are not read out.
  const earlier = entries.filter((entry) => entry.index < atFirst.from - 1);
  return html`
    <div class="scroll" tabindex="0" role="region" aria-label="The story" ...${scrolling}>
      <div class="leaf">
        ${
          entries[0].index > 0
            ? html`<button type="button" class="quiet earlier" onClick=${() => session.loadEarlier()}>
                Earlier pages
              </button>`
            : html`<${TitlePage} title=${view.title} ...${view.table} opening=${entries[1]} />`
        }
        ${entries.every((each) => !each.typed || each.typed.startsWith("/correct")) && view.table.premise && html`<${Cast} table=${view.table} />`}
        <div>${earlier.flatMap(turn)}</div>
        <div role="log" aria-live="polite" aria-label="What has happened">
          ${entries.slice(earlier.length).flatMap(turn)}
          ${view.busy && view.said && html`<p class="said command">${view.said}</p>`}
          ${paragraphs(view.telling)}
        </div>
        ${view.busy && html`<${Thinking} session=${session} />`}
        <div aria-live="polite">${children}</div>
      </div>
    </div>`;
}

/** What was made of the premise, until the first line is played. */
function Cast({ table: { known, promises } }) {
  const kinds = { People: "person", Places: "place", Factions: "faction" };
  const rows = Object.entries(kinds).map(([title, kind]) => [
    title,
    known.filter((each) => each.kind === kind),
  ]);
  const shown = [...rows, ["Promises", promises]].filter(([, some]) => some.length);
  const link = ({ key, words }, at) =>
    html`${at > 0 && " · "}<a href="#known" class="name" data-known=${key}>${words}</a>`;
  if (!shown.length) return null;
  return html`
    <section class="prompt pen the-cast" aria-label="The cast">
      <h2>This is what the GM made of your world. Touch anything to correct it.</h2>
      ${shown.map(([title, some]) => html`<p><span class="who">${title}</span> ${some.map(link)}</p>`)}
    </section>`;
}

function TitlePage({ title, sheets, premise, opening }) {
  const names = listed(sheets.map((sheet) => sheet.name));
  const isTold = opening?.lines.some(([, text]) => text.includes(premise));
  return html`
    <div class="title-page">
      <p class="title">${title}</p>
      ${title !== `A tale of ${names}` && html`<p class="cast">A tale of ${names}</p>`}
      ${!isTold && html`<${Premise} text=${premise} />`}
    </div>`;
}
