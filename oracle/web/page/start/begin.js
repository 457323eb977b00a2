// A new session. Everything has a default, so one click begins it.

import { post } from "../api.js";
import { capital, html, Problem, submitted, useKept, useState } from "../ui.js";
import { Builder } from "./builder.js";
import { GMDialog, gmName, useGM } from "./gm.js";
import { Library } from "./library.js";

const OTHER_WAYS = [
  {
    id: "premise",
    title: "A world of your own",
    about: "Write a premise, and see where it leads.",
  },
  { id: "made", title: "A new adventure", about: "A mystery, a job or a delve, made for you now." },
  { id: "fight", title: "Straight into a fight", about: "The quickest way to learn the rules." },
];
const KINDS = ["mystery", "job", "delve"];
const RULES = {
  fray: ["Fray", "One die each settles a round."],
  "fighting-dice": ["Fighting Dice", "No rounds at all."],
};

export function Begin({ choices, stale, open, changed }) {
  // What is picked and typed here is kept until the story begins.
  const [picked, setPicked] = useKept("beginning", {});
  const [dialog, setDialog] = useState("");
  const [state, setState] = useState({});
  const [gm] = useGM(dialog);
  const files = choices.files.map(({ id }) => id).filter((id) => picked[`file ${id}`]);
  const tick = (id, on) => pick(`file ${id}`, on);
  const pick = (what, id) => setPicked((before) => ({ ...before, [what]: id }));
  const kept = (what, usual = "") => ({
    value: picked[what] ?? usual,
    onInput: (event) => pick(what, event.currentTarget.value),
  });
  const among = (list, what) => list.find((each) => each.id === picked[what]) ?? list[0];

  const tales = [...choices.adventures, ...OTHER_WAYS];
  const tale = among(tales, "tale");
  const rules = among(choices.rules, "rules");
  const party = among(rules.parties, "party");
  const isOwn = ({ id }) => id.includes(".");
  const rulesFor = (id) =>
    [rules, ...choices.rules].find((each) => each.parties.some((one) => one.id === id));
  // A party of the player's own is listed under any rules, and choosing it brings its rules.
  const parties = [
    ...rules.parties,
    ...choices.rules
      .filter((other) => other !== rules)
      .flatMap((other) =>
        other.parties
          .filter((each) => isOwn(each) && rulesFor(each.id) === other)
          .map((each) => ({ ...each, label: `${each.label}, for ${other.id}` })),
      ),
  ];
  const pickParty = (id) => {
    pick("rules", rulesFor(id).id);
    pick("party", id);
  };

  const begin = submitted(async ({ name, premise, made, ...fields }) => {
    if (state.busy) return;
    setState({ busy: true });
    const house = Object.fromEntries(
      party.house.map(({ question }) => [question, Number(fields[question])]),
    );
    const what = OTHER_WAYS.includes(tale)
      ? { kind: made ?? tale.id, premise }
      : { kind: "adventure", adventure: tale.id };
    try {
      const chosen = { name, rules: rules.id, party: party.id, house, files, ...what };
      const begun = await post("begin", chosen);
      // A premise that this story did not use is still wanted.
      setPicked(premise ? {} : { premise: picked.premise });
      open(begun.name);
    } catch (error) {
      setState({ error: error.message });
    }
  });
  const select = (what, list, now, label, choose = (id) => pick(what, id)) => html`
    <select id=${what} value=${now.id} onChange=${(event) => choose(event.currentTarget.value)}>
      ${list.map((each) => html`<option value=${each.id}>${label(each)}</option>`)}
    </select>`;
  const opens = (name, label) =>
    html`<button type="button" class="quiet" onClick=${() => setDialog(name)}>${label}</button>`;
  const close = () => setDialog("");
  const added = (what, id) => {
    pick(what, id);
    changed();
  };
  const uploaded = ({ kind, name, rules: needs, opens: hasScene }) => {
    if (needs && needs !== rules.set) pick("rules", needs);
    if (kind === "content") tick(name, true);
    if (hasScene && tale.id !== "made") pick("tale", "premise");
    added({ parties: "party", adventures: "tale" }[kind] ?? kind, name);
  };

  return html`
    <form onSubmit=${begin}>
      <fieldset>
        <legend><h2>Begin a story</h2></legend>
        <div class="tales">
          ${tales.map(
            (each) => html`
              <label class="tale" key=${each.id}>
                <input type="radio" name="tale" checked=${each === tale} onChange=${() => pick("tale", each.id)} />
                <b>${each.title}</b>
                ${each.kind && html`<small>${each.kind}</small>`}
                <span>${each.about}</span>
                ${each.notes && html`<span class="content-notes">${each.notes}</span>`}
              </label>`,
          )}
        </div>
      </fieldset>
      ${
        ["premise", "made"].includes(tale.id) &&
        html`<label class="field premise">
          <span>Your premise${tale.id === "made" && ", if you have one"}</span>
          <textarea name="premise" ...${kept("premise")} rows="3" required=${tale.id === "premise" && !files.length} placeholder="A salt marsh, a ferry that nobody will take after dark, and a debt due by spring." />
        </label>`
      }
      <div class="settings">
        ${
          tale.id === "made" &&
          html`<label for="made">Kind</label>
            <div><select id="made" name="made" ...${kept("made", KINDS[0])}>${KINDS.map((kind) => html`<option value=${kind}>A ${kind}</option>`)}</select></div>`
        }
        <label for="party">Party</label>
        <div>${select("party", parties, party, (each) => each.label, pickParty)}${opens("edit", "Edit")}${opens("build", "Build one")}<small>${capital(party.about)}</small></div>
        <label for="rules">Rules</label>
        <div>${select("rules", choices.rules, rules, (each) => RULES[each.id]?.[0] ?? each.id)}<small>${RULES[rules.id]?.[1]}</small></div>
        ${party.house.map(
          ({ question, options, default: usual }) => html`
            <span />
            <label class="house" key=${party.id + question}>
              ${question}
              <select name=${question} ...${kept(question, usual)}>
                ${options.map((option, at) => html`<option value=${at}>${option}</option>`)}
              </select>
            </label>`,
        )}
        ${
          choices.files.length > 0 &&
          html`<span class="label">Files</span>
            <div class="own-files" role="group" aria-label="Files to use">
              ${choices.files.map(
                ({ id, about }) => html`
                  <label class="tick" key=${id}>
                    <input type="checkbox" checked=${files.includes(id)} onChange=${(event) => tick(id, event.currentTarget.checked)} />
                    ${id} <small>${about}</small>
                  </label>`,
              )}
            </div>`
        }
        <span class="label">GM</span>
        <div><span role="status">${gm && capital(gmName(gm))}</span>${opens("gm", "Change the GM")}</div>
        <label for="name">Title</label>
        <div><input id="name" name="name" ...${kept("title")} maxlength="200" autocomplete="off" placeholder="A title, if you like" /></div>
      </div>
      <div class="pinned">
        <${Problem} text=${state.error || (gm?.error && `The GM was not changed. ${gm.error}`)} />
        <div class="row begin">
          ${opens("library", "Your own files")}
          <button class="primary" disabled=${stale} aria-disabled=${Boolean(state.busy)}>${state.busy ? "Setting the table…" : "Begin"}</button>
        </div>
      </div>
    </form>
    ${dialog === "gm" && html`<${GMDialog} onClose=${close} />`}
    ${dialog === "build" && html`<${Builder} rules=${rules.id} onClose=${close} onBuilt=${(id) => added("party", id)} />`}
    ${dialog === "edit" && html`<${Builder} rules=${rules.id} party=${party.id} onClose=${close} onBuilt=${(id) => added("party", id)} />`}
    ${dialog === "library" && html`<${Library} rules=${rules.id} onClose=${close} onKept=${uploaded} onChanged=${changed} />`}`;
}
