// Building or editing a party. The rule set says what is on each character's form.

import { get, post } from "../api.js";
import {
  capital,
  Dialog,
  html,
  Problem,
  submitted,
  useEffect,
  useKept,
  useLoaded,
  useState,
} from "../ui.js";
import { Points, pointsOf, rowsOf } from "./points.js";

const commas = (text) =>
  text
    .split(/[,\n]/)
    .map((item) => item.trim())
    .filter(Boolean);

/** A draft holds what is typed: gear as text, and points as rows, some of which may be blank. */
function draftOf({ gear = [], ...sheet }) {
  const rows = Object.entries(sheet).filter(([, value]) => typeof value === "object");
  const points = Object.fromEntries(rows.map(([key, value]) => [key, rowsOf(value)]));
  return { ...sheet, ...points, gear: gear.join("\n") };
}

function sheetOf({ gear = "", ...draft }, before = []) {
  const rows = Object.entries(draft).filter(([, value]) => Array.isArray(value));
  const points = Object.fromEntries(rows.map(([key, value]) => [key, pointsOf(value)]));
  // An item that a file gave with a comma in it stays whole.
  const items = gear.split("\n").flatMap((line) => (before.includes(line) ? line : commas(line)));
  return { ...draft, ...points, gear: items };
}

/** With a `party`, it is edited. A draft is kept until it is saved or discarded. */
export function Builder({ rules, party = "", onBuilt, onClose }) {
  const [kept, keep] = useKept(`party ${rules} ${party}`, null);
  const [saved, unread] = useLoaded(
    async () => (party ? get("sheets", { rules, party }) : [{}]),
    [],
  );
  const drafts = kept ?? saved?.map(draftOf) ?? [];
  const oldGear = saved?.flatMap((sheet) => sheet.gear ?? []);
  const sheets = drafts.map((draft) => sheetOf(draft, oldGear));
  const [forms, unsent] = useLoaded(
    () => post("forms", { rules, sheets }),
    [JSON.stringify(sheets)],
    80,
  );
  const [error, setError] = useState("");

  const change = (next) => {
    setError("");
    keep(next);
  };
  const save = submitted(async () => {
    try {
      const built = await post("build", { rules, party, sheets });
      keep(null);
      onBuilt(built.party);
      onClose();
    } catch (refusal) {
      setError(refusal.message);
    }
  });
  return html`
    <${Dialog} title=${party ? "Edit the party" : "Build a party"} onClose=${onClose}>
      <form onSubmit=${save}>
        ${drafts.map(
          (draft, at) => html`
            <${Character} key=${at} number=${at + 1} draft=${draft} form=${forms?.[at]}
              change=${(next) => change(drafts.with(at, next))}
              remove=${drafts.length > 1 && (() => change(drafts.toSpliced(at, 1)))} />`,
        )}
        <div class="pinned">
          <${Problem} text=${error || unread || unsent} />
          <div class="row begin">
            <button type="button" onClick=${() => change([...drafts, {}])}>Add a character</button>
            ${kept && html`<button type="button" class="quiet" onClick=${() => change(null)}>Discard changes</button>`}
            <button class="primary">Save the party</button>
          </div>
        </div>
      </form>
    <//>`;
}

function Character({ number, draft, form, change, remove }) {
  // While a sheet has a fault, its form is the last that was sound.
  const [fields, setFields] = useState([]);
  useEffect(() => {
    if (form?.fields) setFields(form.fields);
  }, [form]);
  const shown = fields.filter(({ kind }) => kind === "choice" || kind === "tick");
  const usual = Object.fromEntries(shown.map(({ key, value }) => [key, value]));
  const set = (key, value) => change({ ...usual, ...draft, [key]: value });
  const words = (key, label, Tag, more) => html`
    <label class=${Tag === "textarea" ? "field whole" : "field"}>
      <span>${label}</span>
      <${Tag} value=${draft[key] ?? ""} autocomplete="off" onInput=${(event) => set(key, event.currentTarget.value)} ...${more} />
    </label>`;
  return html`
    <fieldset class="character">
      <legend>${draft.name || `Character ${number}`}</legend>
      ${words("name", "Name", "input", { required: true, maxlength: 60 })}
      ${words("pronouns", "Pronouns", "input", { placeholder: "she, he or they" })}
      ${fields.map((field) => html`<${Field} key=${field.key} field=${field} group=${`${number} ${field.key}`} value=${draft[field.key]} set=${(value) => set(field.key, value)} />`)}
      ${words("gear", "Gear, the main weapon first", "textarea", { rows: 4, placeholder: "longbow, rope, 3 torches" })}
      ${words("about", "Who they are, for the GM", "textarea", { rows: 2 })}
      <div class="whole" aria-live="polite">
        ${form?.summary && html`<p class="summary">${capital(form.summary)}</p>`}
        ${form?.warnings?.map((warning) => html`<p class="notice">${warning}</p>`)}
        <${Problem} text=${form?.error} />
      </div>
      ${remove && html`<button type="button" class="quiet" onClick=${remove}>Remove ${draft.name || "this character"}</button>`}
    </fieldset>`;
}

function Field({ field, group, value, set }) {
  const { kind, label, options } = field;
  if (kind === "points") return html`<${Points} field=${field} rows=${value ?? []} set=${set} />`;
  const now = value ?? field.value;
  if (kind === "tick")
    return html`<label class="tick"><input type="checkbox" checked=${now} onChange=${(event) => set(event.currentTarget.checked)} />${label}</label>`;
  // A phone would cut long options short in a select.
  if (options.some(([, words]) => words.length > 18))
    return html`
      <div class="field whole" role="radiogroup" aria-label=${label}>
        <span>${label}</span>
        ${options.map(
          ([each, words]) => html`
            <label class="tick">
              <input type="radio" name=${group} checked=${each === now} onChange=${() => set(each)} />${capital(words)}
            </label>`,
        )}
      </div>`;
  return html`
    <label class="field">
      <span>${label}</span>
      ${
        kind === "number"
          ? html`<input type="number" min="0" value=${now} onInput=${(event) => set(event.currentTarget.value && Number(event.currentTarget.value))} />`
          : html`<select value=${options.findIndex(([each]) => each === now)} onChange=${(event) => set(options[event.currentTarget.value][0])}>
              ${options.map(([, words], at) => html`<option value=${at}>${capital(words)}</option>`)}
            </select>`
      }
    </label>`;
}
