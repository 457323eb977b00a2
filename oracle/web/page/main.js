import { render } from "preact";
import { pageAddress } from "./api.js";
import { Play } from "./play/play.js";
import { dropRepeats } from "./repeats.js";
import { Start } from "./start/start.js";
import { html, useEffect, useKept, useLayoutEffect, useState } from "./ui.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const sessionInAddress = () => new URLSearchParams(location.search).get("session");

function App() {
  const [name, setName] = useState(sessionInAddress);
  const [theme, setTheme] = useKept("theme", "");
  const [systemDark, setSystemDark] = useState(prefersDark.matches);
  const dark = theme ? theme === "dark" : systemDark;
  useEffect(
    () => prefersDark.addEventListener("change", () => setSystemDark(prefersDark.matches)),
    [],
  );

  useEffect(() => addEventListener("popstate", () => setName(sessionInAddress())), []);
  useLayoutEffect(() => {
    if (!name) document.title = "oracle";
    document.documentElement.dataset.theme = theme;
  }, [name, theme]);

  const go = (session) => {
    history.pushState(null, "", pageAddress(session));
    setName(session);
  };
  const themeButton = html`
    <button type="button" class="quiet" onClick=${() => setTheme(dark ? "light" : "dark")}>
      ${dark ? "Light" : "Dark"}<span class="unseen"> theme</span>
    </button>`;
  return name
    ? html`<${Play} key=${name} name=${name} leave=${() => go(null)} themeButton=${themeButton} />`
    : html`<${Start} open=${go} themeButton=${themeButton} />`;
}

dropRepeats();
render(html`<${App} />`, document.getElementById("app"));
