// The one box to type in, with history and completion.

import { html, useEffect, useKept, useLayoutEffect, useLoaded, useRef, useState } from "../ui.js";

const HISTORY = 100;
const DOUBLE_PRESS_MS = 400;
const hasKeyboard = matchMedia("(pointer: fine)").matches;

/** Commands and their arguments are completed as they are typed; names, from two letters. */
const worthCompleting = (text) =>
  /^\/.{0,200}$|(^| )\p{Lu}\p{L}+$/u.test(text) && !text.endsWith(" ");

function useSuggestions(session, text, wanted) {
  const asked = wanted && worthCompleting(text) ? text.slice(-250) : "";
  const [found] = useLoaded(
    async () => asked && { asked, ...(await session.get("complete", { text: asked })) },
    [asked],
    60,
  );
  if (!asked || found?.asked !== asked) return { options: [] };
  return { ...found, options: found.options.filter((option) => option !== found.word) };
}

export function LineBox({ session, handle, answer, setRealDice }) {
  const { prompt, table, busy } = session.view;
  const [text, setText] = useKept(`draft ${session.name}`, "", sessionStorage);
  const [history, setHistory] = useKept(
    `history ${session.name}`,
    session.entries.map((entry) => entry.typed).filter(Boolean),
  );
  const [recalled, setRecalled] = useState({ back: 0, draft: "" });
  const [typing, setTyping] = useState(false);
  const [marked, setMarked] = useState(-1);
  const { word, options } = useSuggestions(session, text, typing);
  const box = useRef();
  const lastEnter = useRef(0);

  const put = (next, isTyped = false) => {
    if (!isTyped) box.current.value = next;
    setText(next);
    setTyping(isTyped);
    setMarked(-1);
  };
  const restore = (line) => box.current.value || put(line);
  const write = (more) => {
    const now = box.current.value.trimEnd();
    put(
      more.endsWith(": ")
        ? more + now.replace(/^[^:]{1,40}: ?|^/, "").trimStart()
        : `${now} ${more}`.trimStart(),
    );
    requestAnimationFrame(() => box.current.focus());
  };
  handle.current = { restore, write };

  useEffect(() => {
    if (hasKeyboard && !prompt && document.activeElement === document.body) box.current.focus();
  }, [session.view.stamp]);
  useLayoutEffect(() => {
    box.current.style.height = "";
    if (text) box.current.style.height = `${box.current.scrollHeight}px`;
  }, [text]);

  async function send() {
    const line = box.current.value.trim();
    if (!line) return prompt?.kind === "card" && answer("accept");
    if (busy) return;
    put("");
    setRecalled({ back: 0, draft: "" });
    setHistory([...history.filter((past) => past !== line), line].slice(-HISTORY));
    // A line typed ahead waits its turn, and never takes the place of a ruling not yet seen.
    const typedAhead = session.sending;
    while (session.sending) await session.sending;
    const unseen = typedAhead && session.view.prompt;
    const played = !unseen && (await session.play(line.replace(/^#+\s*/, "/scene ")));
    if (!played) restore(line);
  }

  /** In a fight, Enter in an empty box makes its first move, unless it is half of a double press. */
  function enter() {
    const isRepeat = performance.now() - lastEnter.current < DOUBLE_PRESS_MS;
    lastEnter.current = performance.now();
    if (box.current.value.trim() || prompt) send();
    else if (table.on_enter && !isRepeat) session.play(table.on_enter.line);
  }

  function recall(step) {
    const back = Math.min(Math.max(recalled.back + step, 0), history.length);
    const draft = recalled.back ? recalled.draft : text;
    setRecalled({ back, draft });
    put(back ? history.at(-back) : draft);
  }

  const complete = (option) => {
    put(`${text.slice(0, text.length - word.length)}${option} `);
    box.current.focus();
  };

  function actionFor({ key, shiftKey, isComposing }) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[key];
    if (shiftKey || isComposing) return null;
    if (options.length) {
      if (step)
        return () =>
          setMarked(
            step > 0 ? (marked + 1) % options.length : (marked > 0 ? marked : options.length) - 1,
          );
      if (key === "Escape") return () => setTyping(false);
      if (key === "Tab" || (key === "Enter" && marked >= 0))
        return () => complete(options[Math.max(marked, 0)]);
    }
    if (key === "Enter") return enter;
    if (key === "Escape" && prompt) return () => answer(null);
    // In a line that has wrapped, the arrows move the caret until it is at the start.
    const wrapped =
      box.current.scrollHeight > 60 && box.current.selectionStart > 0 && !recalled.back;
    return step && !wrapped ? () => recall(-step) : null;
  }

  const onKeyDown = (event) => {
    const action = actionFor(event);
    if (action) event.preventDefault();
    action?.();
  };
  const usage = table.commands[text.match(/^\/(\S+) /)?.[1]];
  const command = (label) => {
    const name = label.toLowerCase();
    return html`
      <button type="button" class="quiet" key=${name} title=${table.commands[name]?.[1]}
        onClick=${() => session.play(`/${name}`)}>${label}</button>`;
  };
  const hints = {
    card: `Enter to ${prompt?.go}, or reword it`,
    die: `The face of your d${prompt?.sides}`,
  };
  const hint = hints[prompt?.kind] ?? `What does ${table.lead || "the party"} do?`;
  const idle =
    table.on_enter && !prompt
      ? `Enter alone: ${table.on_enter.label}`
      : "Act, speak, ask a question, or type / for commands.";
  return html`
    <div class="line-box">
      <ul id="suggestions" role="listbox" aria-label="Suggestions" hidden=${!options.length}>
        ${options.map(
          (option, at) => html`
            <li id=${`suggestion-${at}`} role="option" aria-selected=${at === marked}
              onMouseDown=${(event) => event.preventDefault()} onClick=${() => complete(option)}>
              <b>${option}</b> ${option.startsWith("/") && table.commands[option.slice(1)]?.[1]}
            </li>`,
        )}
      </ul>
      <textarea ref=${box} rows="1" aria-label="Your line" placeholder=${hint} value=${text}
        enterkeyhint="send" aria-autocomplete="list" aria-controls="suggestions"
        aria-activedescendant=${marked >= 0 ? `suggestion-${marked}` : undefined}
        onInput=${(event) => put(event.currentTarget.value, true)} onKeyDown=${onKeyDown}
        onBlur=${() => setTyping(false)} />
      <button type="button" class="send" aria-disabled=${busy} onClick=${send}>Play</button>
    </div>
    <div class="under-box">
      <p class=${usage || table.faces.length ? "" : "idle"}>
        ${usage ? usage.join(" — ") : table.faces.length ? `Your dice, waiting: ${table.faces.join(" ")}` : idle}
      </p>
      <label class="tick">
        <input type="checkbox" role="switch" checked=${session.realDice} onChange=${(event) => setRealDice(event.currentTarget.checked)} />
        Real dice
      </label>
      ${!prompt && /^[^/>]/.test(session.entries.at(-1).typed) && command("Reread")}
      ${command("Hint")}${command("Undo")}${!prompt && session.view.can_redo && command("Redo")}${!prompt && session.view.can_retell && command("Retell")}
    </div>`;
}
