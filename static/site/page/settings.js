// What `searchscope publish` wrote into the page, and the visitor's language and theme.
export const settings = JSON.parse(document.getElementById("site-settings").textContent);
export const root = new URL(".", location).href;

// A lesson shows the site in a frame, which shares the Python and the preferences of its parent.
export const outer = (() => {
  try {
    return parent !== window && parent.searchscopeSite?.root === root
      ? parent.searchscopeSite
      : null;
  } catch {
    return null; // The parent is another site's page.
  }
})();

// A server keeps these in cookies. A site may share its host with others, or be in their frames.
const KEY = `searchscope ${root}`;
const CHOICES = { lang: Object.keys(settings.wording), theme: ["light", "dark"] };
export const preferences = outer?.preferences ?? {};

function ifStorageIsAllowed(use) {
  try {
    use(localStorage);
  } catch {
    // The preferences then last as long as the page.
  }
}

export function prefer(name, value) {
  if (!CHOICES[name]?.includes(value)) return;
  preferences[name] = value;
  ifStorageIsAllowed((storage) => storage.setItem(KEY, JSON.stringify(preferences)));
}

export function language() {
  const known = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());
  return preferences.lang ?? known.find((code) => CHOICES.lang.includes(code)) ?? "en";
}

if (!outer) ifStorageIsAllowed((storage) => Object.assign(preferences, JSON.parse(storage[KEY])));
