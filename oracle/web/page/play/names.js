// Names in the story, as links to what is known of them.

import { html } from "../ui.js";

const SHORTEST = 3;
const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\/]/g, "\\$&");

/** The names that are linked now. `source` changes when they do. */
export const names = { source: "", keys: new Map(), pattern: null };

export function setNames(known) {
  const keys = new Map();
  const add = (name, key) => name.length >= SHORTEST && keys.set(name.toLowerCase(), key);
  for (const { kind, words, key } of known) {
    // "Captain Rusk" is mostly just "Rusk", and "Odile Varr" just "Odile".
    const parts = kind === "person" ? words.split(" ").filter((part) => /^\p{Lu}/u.test(part)) : [];
    for (const part of parts) if (!keys.has(part.toLowerCase())) add(part, key);
  }
  // Scenery such as "door" would put a link in every sentence.
  for (const { kind, words, key } of known)
    if (kind !== "thing" || /\s|\p{Lu}/u.test(words)) add(words.replace(/^the /i, ""), key);
  keys.delete("the");
  const longestFirst = [...keys.keys()].sort((a, b) => b.length - a.length);
  names.keys = keys;
  names.source = JSON.stringify([...keys]);
  const any = longestFirst.map(escaped).join("|");
  names.pattern = any ? new RegExp(`(?<![\\p{L}\\d])(${any})(?![\\p{L}\\d])`, "giu") : null;
}

/** The links that some texts would have. A turn is drawn again only when its own change. */
export const linksIn = (...texts) =>
  ((names.pattern && texts.join("\n").match(names.pattern)) ?? [])
    .map((name) => name + names.keys.get(name.toLowerCase()))
    .join();

/** Each name is linked once in a paragraph. The table's lists are the way there by keyboard. */
export function withNames(text) {
  const linked = new Set();
  return (names.pattern ? text.split(names.pattern) : [text]).map((part, at) => {
    const key = at % 2 && names.keys.get(part.toLowerCase());
    if (!key || linked.has(key)) return part;
    linked.add(key);
    return html`<a href="#known" class="name" tabindex="-1" data-known=${key}>${part}</a>`;
  });
}
