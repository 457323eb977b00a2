// A new session. Everything has a default, so one click begins it.

import { get, post } from "../api.js";
import { capital, html, Problem, submitted, useLoaded, useState } from "../ui.js";
import { Builder } from "./builder.js";
import { GMDialog, gmName } from "./gm.js";
import { UploadDialog } from "./upload.js";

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
  fray: "Fray: one die each settles a round",
  "fighting-dice": "Fighting Dice: no rounds at all",
};

export function Begin({ choices, open, changed }) {
  const [picked, setPicked] = useState({});
  const [dialog, setDialog] = useState("");
  const [state, setState] = useState({});
  const [gm] = useLoaded(() => get("gm"), [dialog]);
  const pick = (what, id) => setPicked((before) => ({ ...before, [what]: id }));
  const among = (list, what) => list.find((each) => each.id === picked[what]) ?? list[0];

  const tales = [...choices.adventures, ...OTHER_WAYS];
  const tale = among(tales, "tale");
  const rules = among(choices.rules, "rules");
  const party = among(rules.parties, "party");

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
      open((await post("begin", { name, rules: rules.id, party: party.id, house, ...what })).name);
    } catch (error) {
      setState({ error: error.message });
    }
  });
  const select = (what, list, now, label) => html`
    <select id=${what} value=${now.id} onChange=${(event) => pick(what, event.currentTarget.value)}>
      ${list.map((each) => html`<option value=${each.id}>${label(each)}</option>`)}
    </select>`;
  const opens = (name, label) =>
    html`<button type="button" class="quiet" onClick=${() => setDialog(name)}>${label}</button>`;
  const close = () => setDialog("");
  const added = (what, id) => {
    pick(what, id);
    changed();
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
              </label>`,
          )}
        </div>
      </fieldset>
      ${
        ["premise", "made"].includes(tale.id) &&
        html`<label class="field premise">
          <span>Your premise${tale.id === "made" && ", if you have one"}</span>
          <textarea name="premise" rows="3" required=${tale.id === "premise"} placeholder="A salt marsh, a ferry that nobody will take after dark, and a debt due by spring." />
        </label>`
      }
      <div class="settings">
        ${
          tale.id === "made" &&
          html`<label for="made">Kind</label>
            <div><select id="made" name="made">${KINDS.map((kind) => html`<option value=${kind}>A ${kind}</option>`)}</select></div>`
        }
        <label for="party">Party</label>
        <div>${select("party", rules.parties, party, (each) => each.about)}${opens("build", "Build one")}</div>
        <label for="rules">Rules</label>
        <div>${select("rules", choices.rules, rules, (each) => RULES[each.id] ?? each.id)}</div>
        ${party.house.map(
          ({ question, options, default: usual }) => html`
            <span />
            <label class="house" key=${party.id + question}>
              ${question}
              <select name=${question}>
                ${options.map((option, at) => html`<option value=${at} selected=${at === usual}>${option}</option>`)}
              </select>
            </label>`,
        )}
        <span class="label">GM</span>
        <div><span>${gm && capital(gmName(gm))}</span>${opens("gm", "Change the GM")}</div>
        <label for="name">Save as</label>
        <div><input id="name" name="name" maxlength="60" autocomplete="off" placeholder="A name, if you like" /></div>
      </div>
      <${Problem} text=${state.error} />
      <div class="row begin">
        ${opens("upload", "Add your own files")}
        <button class="primary" aria-disabled=${Boolean(state.busy)}>${state.busy ? "Setting the table…" : "Begin"}</button>
      </div>
    </form>
    ${dialog === "gm" && html`<${GMDialog} onClose=${close} />`}
    ${dialog === "build" && html`<${Builder} rules=${rules.id} onClose=${close} onBuilt=${(id) => added("party", id)} />`}
    ${
      dialog === "upload" &&
      html`<${UploadDialog} onClose=${close} onKept=${({ kind, name }) => added({ parties: "party", adventures: "tale" }[kind] ?? kind, name)} />`
    }`;
}
