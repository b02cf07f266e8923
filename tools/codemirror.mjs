// What the global `CodeMirror` holds. hatch_build.py bundles this as static/vendor/codemirror.js.
import { StyleModule } from "style-mod";

export { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
export { python } from "@codemirror/lang-python";
export {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
export { EditorState, StateEffect, StateField } from "@codemirror/state";
export {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
export { classHighlighter } from "@lezer/highlight";

// CodeMirror would add a <style> element, which the content security policy forbids. A constructed
// stylesheet is allowed. Its rules are in a layer, so that the page's own rules override them.
const mounted = new Set();
StyleModule.mount = (root, modules) => {
  if (!root.adoptedStyleSheets) return;
  for (const each of [modules].flat()) mounted.add(each);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`@layer { ${[...mounted].map((each) => each.getRules()).join("\n")} }`);
  root.adoptedStyleSheets = [sheet];
};
