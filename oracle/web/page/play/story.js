// The story so far, which follows its own end as it grows.

import { html, Problem, useEffect, useLayoutEffect, useRef } from "../ui.js";
import { Aside, paragraphs, Turn } from "./turn.js";

const NEAR_PX = 80;

const Thinking = ({ session }) => html`
  <p class="thinking">
    <span role="status">The GM is thinking</span>
    <button type="button" onClick=${session.stop}>Stop waiting</button>
  </p>`;

export const Opening = ({ session }) => html`
  <div class="scroll">
    <div class="leaf">
      <${Problem} text=${session.offline} />
      ${paragraphs(session.view?.opening ?? "")}
      ${session.view?.busy && html`<${Thinking} session=${session} />`}
    </div>
  </div>`;

/** Stay at the end, unless the reader has turned back. A new move returns to it. */
function useFollowing(view) {
  const scroller = useRef();
  const following = useRef(true);
  const follow = () => {
    if (following.current) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  };
  useLayoutEffect(() => {
    following.current = true;
    follow();
  }, [view.stamp]);
  useEffect(() => {
    const observer = new ResizeObserver(follow);
    observer.observe(scroller.current);
    observer.observe(scroller.current.firstElementChild);
    return () => observer.disconnect();
  }, []);
  const lastTop = useRef(0);
  const onScroll = ({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
    const atEnd = scrollHeight - scrollTop - clientHeight < NEAR_PX;
    if (atEnd || scrollTop < lastTop.current) following.current = atEnd;
    lastTop.current = scrollTop;
  };
  return { ref: scroller, onScroll };
}

export function Story({ session, children }) {
  const { view, entries } = session;
  const { adventure } = view.table.state.story;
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
            : html`<${TitlePage} view=${view} />`
        }
        <div>${earlier.flatMap(turn)}</div>
        <div role="log" aria-live="polite" aria-label="What has happened">
          ${entries.slice(earlier.length).flatMap(turn)}
          ${view.busy && view.line && html`<p class="said command">${view.line}</p>`}
          ${paragraphs(view.telling)}
          ${adventure?.ending && html`<p class="the-end">The End<small>${adventure.won ? "You won." : "You lost."}</small></p>`}
        </div>
        ${view.busy && html`<${Thinking} session=${session} />`}
        <div aria-live="polite">${children}</div>
      </div>
    </div>`;
}

function TitlePage({ view }) {
  const { sheets, state } = view.table;
  const names = new Intl.ListFormat("en-GB").format(sheets.map((sheet) => sheet.name));
  return html`
    <div class="title-page">
      <p class="title">${state.story.adventure?.title ?? view.name}</p>
      <p class="cast">A tale of ${names}</p>
    </div>`;
}
