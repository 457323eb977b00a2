// One session as the server has it, and the moves that can be made in it.

import { address, get, post, sessionPath } from "../api.js";
import { useLayoutEffect, useMemo, useState } from "../ui.js";

const RETRY_MS = 1500;

class Session {
  view = null;
  /** Turns are sent a page at a time, so those seen already are kept. */
  entries = [];
  /** What there is to read while a long session is loading. */
  lastPage = [];
  problem = "";
  offline = "";
  sending = null;
  movedFrom = "";

  constructor(name, changed) {
    this.name = name;
    this.changed = changed;
  }

  get = (what, query) => get(sessionPath(this.name, what), query);
  address = (what, query) => address(sessionPath(this.name, what), query);
  stop = () => post(sessionPath(this.name, "stop"));
  answer = (value) => this.move("answer", { value });
  play = (line) => this.move("line", { line, real_dice: this.realDice });

  /** A move's result comes twice, in its reply and on the stream, and is drawn once. */
  receive(view) {
    const isNew = !this.view || view.version > this.view.version;
    if (isNew) {
      const latest = view.entries ?? [];
      const older = this.entries.filter((entry) => entry.index < latest[0]?.index);
      const joins = older.at(-1)?.index + 1 === latest[0]?.index;
      this.entries = joins ? [...older, ...latest] : latest;
      this.view = view;
    }
    if (!isNew && !this.offline) return;
    this.offline = "";
    this.changed();
  }

  /** Resolves to whether the server took the move and did not refuse it. */
  async move(what, body) {
    // The stream may show a move's result before its reply comes. A press on that is no repeat.
    if (this.sending && this.movedFrom !== this.view.stamp) await this.sending;
    if (this.sending || this.view.busy) return false;
    const hadProblem = this.problem;
    this.problem = "";
    this.movedFrom = this.view.stamp;
    this.sending = post(sessionPath(this.name, what), { ...body, stamp: this.view.stamp })
      .then((view) => this.receive(view))
      .catch((error) => {
        this.problem = error.message;
      });
    await this.sending;
    this.sending = null;
    if (this.problem || hadProblem) this.changed();
    return !this.problem && !this.view.error;
  }

  async loadLastPage() {
    this.lastPage = await this.get("last_page").catch(() => []);
    if (this.lastPage.length) this.changed();
  }

  async loadEarlier() {
    const start = this.entries[0].index;
    const earlier = await this.get("earlier", { start }).catch(() => []);
    if (this.entries[0].index === start) this.entries = [...earlier, ...this.entries];
    this.changed();
  }

  /** A browser allows a server few connections, so a hidden tab gives its own up. */
  watch() {
    let stream;
    let timer;
    let watching = true;
    const hangUp = () => {
      stream?.close();
      clearTimeout(timer);
    };
    const connect = () => {
      hangUp();
      if (!watching || (this.view && (document.hidden || this.view.over))) return;
      stream = new EventSource(this.address("events"));
      stream.onmessage = (event) => this.receive(JSON.parse(event.data));
      stream.onerror = () => {
        hangUp();
        timer = setTimeout(connect, RETRY_MS);
        if (!this.view?.over) this.findOutWhy();
      };
    };
    // The last page comes first, since loading the session keeps the server busy.
    this.loadLastPage().then(connect);
    document.addEventListener("visibilitychange", connect);
    return () => {
      watching = false;
      hangUp();
      document.removeEventListener("visibilitychange", connect);
    };
  }

  async findOutWhy() {
    try {
      this.receive(await this.get("view"));
    } catch (error) {
      this.offline = error.message;
      this.changed();
    }
  }
}

export function useSession(name) {
  const [, setDraws] = useState(0);
  const session = useMemo(() => new Session(name, () => setDraws((count) => count + 1)), [name]);
  useLayoutEffect(() => session.watch(), [session]);
  return session;
}
