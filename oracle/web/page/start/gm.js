// Choosing the GM, and watching a model being fetched and tried.

import { get, post } from "../api.js";
import { Dialog, html, Problem, submitted, useEffect, useState } from "../ui.js";

const WORKING_MS = 400;
const IDLE_MS = 2000;

export const gmName = ({ playing, working }) =>
  `${playing ?? "the house GM"}${working ? ", until the new one is set up" : ""}`;

/** The server's GM, kept up to date: a set-up outlasts its dialog, and another tab may start one. */
export function useGM(...reloadOn) {
  const [gm, setGM] = useState();
  useEffect(() => {
    let timer;
    let wanted = true;
    const poll = async () => {
      const now = await get("gm").catch(() => null);
      if (!wanted) return;
      if (now) setGM(now);
      timer = setTimeout(poll, now?.working ? WORKING_MS : IDLE_MS);
    };
    poll();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [gm?.working, ...reloadOn]);
  return [gm, setGM];
}

function kinds(gm) {
  const about = ({ name, key, has_key }) => {
    if (name === "local") return "Free and private. It is downloaded once, from huggingface.co.";
    if (!key) return "A server of your own, on this computer or another.";
    return `Hosted and paid. ${has_key ? `It will use the key in ${key}.` : `Set ${key} before you start oracle.`}`;
  };
  return [
    {
      name: "house",
      title: "The house GM",
      about: "No model: instant and free. Its prose is plain.",
    },
    ...(gm.configured
      ? [
          {
            name: "configured",
            title: gm.configured,
            about: "The model that oracle was started with.",
          },
        ]
      : []),
    ...gm.providers.map((provider) => ({
      name: provider.name,
      title: provider.name === "local" ? "A built-in model" : provider.name,
      about: about(provider),
      named: provider.name !== "local",
      address: provider.key ? "" : provider.url,
    })),
    {
      name: "other",
      title: "Another server",
      about: "Any that speaks OpenAI's API, by its address.",
      named: true,
      address: "http://localhost:8000/v1",
    },
  ];
}

export function GMDialog({ onClose }) {
  const [gm, setGM] = useGM();
  const [picked, setPicked] = useState();
  const [error, setError] = useState("");
  const load = (request) => request.then(setGM, (failure) => setError(failure.message));
  if (!gm)
    return html`<${Dialog} title="Who is the GM?" onClose=${onClose}><p>Waiting for oracle…</p><//>`;

  const kind =
    kinds(gm).find((each) => each.name === (picked ?? gm.chosen.provider)) ?? kinds(gm)[0];
  const choose = submitted(({ model, address, send_key }) => {
    setError("");
    load(post("choose_gm", { provider: kind.name, model, address, send_key: Boolean(send_key) }));
  });
  return html`
    <${Dialog} title="Who is the GM?" onClose=${onClose}>
      <form onSubmit=${choose}>
        <div class="tales" role="radiogroup" aria-label="The GM">
          ${kinds(gm).map(
            ({ name, title, about }) => html`
              <label class="tale" key=${name}>
                <input type="radio" name="kind" checked=${name === kind.name} onChange=${() => setPicked(name)} />
                <b>${title}</b><span>${about}</span>
              </label>`,
          )}
        </div>
        ${
          kind.named &&
          html`<label class="field premise" key=${kind.name}>
            <span>Model</span>
            <input name="model" required autocomplete="off" placeholder="As its server lists it"
              defaultValue=${kind.name === gm.chosen.provider ? gm.chosen.model : ""} />
          </label>`
        }
        ${kind.address && html`<${Address} key=${`${kind.name} address`} kind=${kind} gm=${gm} />`}
        ${kind.name === "local" && html`<${BuiltIn} gm=${gm} />`}
        <${Progress} gm=${gm} />
        <${Problem} text=${error || gm.error} />
        <div class="row begin">
          <span role="status">${gm.working ? "Setting it up…" : `Now playing: ${gmName(gm)}.`}</span>
          ${
            gm.working
              ? html`<button type="button" key="stop" onClick=${() => post("stop_gm")}>Stop</button>`
              : html`<button class="primary" key="use">Use this GM</button>`
          }
        </div>
      </form>
    <//>`;
}

function Address({ kind, gm: { chosen, own_key } }) {
  const now = kind.name === chosen.provider ? chosen : {};
  return html`
    <label class="field premise">
      <span>Address</span>
      <input name="address" inputmode="url" required=${kind.name === "other"} autocomplete="off"
        placeholder=${kind.address} defaultValue=${now.address} />
    </label>
    ${
      own_key.has_key
        ? html`<label class="tick"><input type="checkbox" name="send_key" defaultChecked=${now.send_key} />Send it the key in ${own_key.key}</label>`
        : html`<p class="notice">If it needs a key, set ${own_key.key} before you start oracle.</p>`
    }`;
}

function BuiltIn({ gm }) {
  const label = ({ name, download }) =>
    `${name} (${download ? `downloads ${download}` : "downloaded"})`;
  return html`
    <label class="field premise">
      <span>Model</span>
      <select name="model">
        ${gm.built_in.map(
          (model) =>
            html`<option value=${model.name} defaultSelected=${model.name === gm.chosen.model}>${label(model)}</option>`,
        )}
      </select>
    </label>
    <p class="notice">${gm.built_in.map(({ name, about }) => `${name}: ${about}.`).join("\n")}</p>`;
}

function Progress({ gm: { progress, lines, working } }) {
  const megabytes = (bytes) => Math.round(bytes / 1e6).toLocaleString("en");
  return html`
    ${
      working &&
      progress &&
      html`<label class="field premise">
        <span>Downloading: ${megabytes(progress[0])} of ${megabytes(progress[1])} MB</span>
        <progress value=${progress[0]} max=${progress[1]} />
      </label>`
    }
    <div aria-live="polite">${lines.map((line) => html`<p class="notice">${line}</p>`)}</div>`;
}
