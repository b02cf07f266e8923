// The line that tells of loading, of a long wait, or of a failure. It outlives each page.
import { language, settings } from "./settings.js";

const ORDER = ["failure", "lostPage", "loading", "waiting", "warning"]; // Only the first that is set is shown.
const told = {};
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const [text, detail, bar, button] = ["span", "small", "progress", "button"].map((tag) => make(tag));
const line = make("div", { id: "site-status" });
line.append(make("p", { id: "site-status-text" }), bar, button);
line.firstChild.append(text, detail);
bar.setAttribute("aria-labelledby", line.firstChild.id);

export function drawStatus() {
  const topic = ORDER.find((name) => told[name]);
  if (!topic) return line.remove();
  const { key, values, cause, fraction, action, act } = told[topic];
  const words = settings.wording[language()];
  const isTrouble = topic !== "loading" && topic !== "waiting";
  line.lang = language();
  line.className = isTrouble ? "failed" : "";
  // A screen reader should not read out every new figure of a download.
  line.firstChild.ariaLive = isTrouble ? "assertive" : values ? "off" : "polite";
  if (!line.isConnected) document.body?.append(line);
  text.textContent = words[key].replace(/%(\w+)/g, (_, name) => values[name]);
  detail.textContent = cause ?? "";
  bar.hidden = isTrouble;
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
  Object.assign(button, { hidden: !action, textContent: words[action], onclick: act });
}

// `status` has the `key` of its wording. With no status, the topic is cleared.
export function tell(topic, status) {
  told[topic] = status;
  drawStatus();
}

export const RELOAD = { action: "reload", act: () => location.reload() };

export function fail(key, cause) {
  tell("failure", { key, cause, ...(key !== "fromDisk" && RELOAD) });
}
