// What is known of one person, place, thing or promise, with a form that puts it right.

import { capital, Dialog, html, Problem, submitted, useLoaded } from "../ui.js";

const Field = ({ label, children }) =>
  html`<label class="field"><span>${label}</span>${children}</label>`;

/** Only what was changed is sent. A text may hold any sign, so it goes last. */
function correction(key, before, { text, ...fields }) {
  const differs = ([name, value]) => value !== undefined && value !== String(before[name] ?? "");
  const plain = Object.entries(fields).map(([name, value]) => [name, value.replaceAll(";", ",")]);
  const parts = [...plain, ["text", text]].filter(differs).map((pair) => pair.join("="));
  return parts.length ? `/correct ${key}: ${parts.join("; ")}` : "";
}

function useCorrecting(session, onClose) {
  return async (line) => (!line || (await session.play(line))) && onClose();
}

export function Known({ session, subject: key, onClose }) {
  const [known, error] = useLoaded(() => session.get("known", { text: key }), [key]);
  const send = useCorrecting(session, onClose);
  if (!known) return html`<${Problem} text=${error} />`;
  const choice = (name, options) => html`
    <select name=${name}>
      ${options.map(([value, label]) => html`<option value=${value} selected=${value === known[name]}>${label}</option>`)}
    </select>`;
  const attitudes = known.attitudes.map((each) => [each, each]);
  return html`
    <${Dialog} title=${capital(known.name)} onClose=${onClose}>
      ${known.lines.map((line) => html`<p>${line}</p>`)}
      <details class="correct">
        <summary>Correct this</summary>
        <form onSubmit=${submitted((fields) => send(correction(key, known, fields)))}>
          <${Field} label="Name"><input name="name" required defaultValue=${known.name} /><//>
          <${Field} label="States, with commas between"><input name="states" defaultValue=${known.states} /><//>
          ${known.holders.length > 0 && html`<${Field} label="Where">${choice("at", [["", "Not known"], ...known.holders])}<//>`}
          ${attitudes.length > 0 && html`<${Field} label="Attitude">${choice("attitude", known.attitude ? attitudes : [["", "Not known"], ...attitudes])}<//>`}
          <${Field} label="Description"><textarea name="text" rows="3" defaultValue=${known.text} /><//>
          <${Problem} text=${session.view.error} />
          <div class="row">
            <button class="primary">Save</button>
            <button type="button" class="quiet" onClick=${() => send(`/correct ${key}: forget`)}>Strike it out</button>
          </div>
        </form>
      </details>
    <//>`;
}

export function Owed({ session, subject: key, onClose }) {
  const owed = session.view.table.promises.find((each) => each.key === key);
  const send = useCorrecting(session, onClose);
  if (!owed) return null;
  return html`
    <${Dialog} title="A promise" onClose=${onClose}>
      <p>${owed.words}.</p>
      <form class="correct" onSubmit=${submitted((fields) => send(correction(key, owed, fields)))}>
        <${Field} label="Still owed"><input name="sum" defaultValue=${owed.sum} /><//>
        <${Field} label="Due on day"><input name="due" type="number" defaultValue=${owed.due} /><//>
        <${Field} label="What for"><input name="text" defaultValue=${owed.text} /><//>
        <${Problem} text=${session.view.error} />
        <div class="row">
          <button class="primary">Save</button>
          <button type="button" onClick=${() => send(`/correct ${key}: settled`)}>It is settled</button>
        </div>
      </form>
    <//>`;
}
