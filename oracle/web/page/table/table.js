// The table: the fight and the party always, and one of the other cards at a time.

import { html, useKept } from "../ui.js";
import { Fight } from "./fight.js";
import { Jobs, NOTES, PEOPLE, storyJobs, WORLD } from "./jobs.js";
import { PlaceMap } from "./map.js";
import { Notes, People } from "./notes.js";
import { Oracle } from "./oracle.js";
import { Party } from "./party.js";
import { World } from "./world.js";

const TABS = { Map: PlaceMap, People, World, Notes, Oracle };

export function Table({ session, hand }) {
  const { table } = session.view;
  const { fight, story } = table.state;
  const [tab, setTab] = useKept("tab", "Map");
  const names = Object.keys(TABS);
  const onKeyDown = (event) => {
    const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = (names.indexOf(tab) + step) % names.length;
    setTab(names[next]);
    event.currentTarget.children[next].focus();
  };
  const counts = { Notes: story.notebook?.clues.length };
  const Card = TABS[tab];
  const [title, jobs] =
    {
      People: ["Add a person", PEOPLE],
      World: ["Add to the world", WORLD],
      Notes: ["Write something down", NOTES],
      Oracle: ["Move the story", storyJobs(table)],
    }[tab] ?? [];
  return html`
    <p class="whereabouts">${[...new Set([`Day ${story.day}`, story.place || story.scene])].filter(Boolean).join(" · ")}</p>
    ${fight && html`<${Fight} session=${session} hand=${hand} />`}
    <${Party} table=${table} hand=${hand} />
    <section>
      <div class="tabs" role="tablist" aria-label="On the table" onKeyDown=${onKeyDown}>
        ${names.map(
          (name) => html`
            <button type="button" role="tab" id=${`tab-${name}`} aria-selected=${name === tab}
              tabindex=${name === tab ? 0 : -1} onClick=${() => setTab(name)}>${name}${counts[name] > 0 && html` <small>${counts[name]}</small>`}</button>`,
        )}
      </div>
      <div class="card tabbed" role="tabpanel" aria-labelledby=${`tab-${tab}`}>
        <${Card} session=${session} story=${story} hand=${hand} />
        ${jobs && html`<${Jobs} key=${tab} title=${title} jobs=${jobs} hand=${hand} />`}
      </div>
    </section>`;
}
