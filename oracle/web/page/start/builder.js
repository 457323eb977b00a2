// Building a party. The rule set asks the questions, and the answers so far are sent each time.

import { post } from "../api.js";
import { Prompt } from "../play/prompt.js";
import { Dialog, html, Problem, useEffect, useState } from "../ui.js";

export function Builder({ rules, onBuilt, onClose }) {
  const [{ answers, prompt, error }, setState] = useState({ answers: [] });
  async function send(next) {
    try {
      const reply = await post("build", { rules, answers: next });
      if (!reply.party) return setState({ answers: next, prompt: reply.prompt });
      onBuilt(reply.party);
      onClose();
    } catch (refusal) {
      setState({ answers, prompt, error: refusal.message });
    }
  }
  useEffect(() => {
    send([]);
  }, []);
  const back = () => (answers.length ? send(answers.slice(0, -1)) : onClose());
  const answer = (value) => (value === null ? back() : send([...answers, value]));
  return html`
    <${Dialog} title="Build a party" onClose=${onClose}>
      ${prompt && html`<${Prompt} key=${answers.length} prompt=${prompt} answer=${answer} back="Back" />`}
      <${Problem} text=${error} />
    <//>`;
}
