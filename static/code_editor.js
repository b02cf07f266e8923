/* global CodeMirror */
// CodeMirror, with a history for each file and one marked line.

function download(src) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

// Left to itself, Chromium copies the selection's colours into a style attribute, which the content
// security policy refuses.
function typeOverSelection({ inputType, data }, view) {
  if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type" });
  return true;
}

export async function createEditor({ address, label, onEdit, onSubmit }) {
  if (!window.CodeMirror) await download(address);
  const { Decoration, EditorState, EditorView, StateEffect, StateField, keymap } = CodeMirror;
  const mark = StateEffect.define();
  const markedLine = StateField.define({
    create: () => Decoration.none,
    update(marks, { effects, docChanged }) {
      const at = effects.find((effect) => effect.is(mark));
      if (!at) return docChanged ? Decoration.none : marks;
      const line = Decoration.line({ class: "marked" });
      return at.value === null ? Decoration.none : Decoration.set(line.range(at.value));
    },
    provide: (field) => EditorView.decorations.from(field),
  });
  const extensions = [
    CodeMirror.python(),
    CodeMirror.lineNumbers(),
    CodeMirror.history(),
    CodeMirror.highlightSpecialChars(),
    CodeMirror.indentOnInput(),
    CodeMirror.bracketMatching(),
    CodeMirror.indentUnit.of("    "),
    CodeMirror.syntaxHighlighting(CodeMirror.classHighlighter),
    keymap.of([
      { key: "Mod-Enter", run: () => (onSubmit(), true) },
      ...CodeMirror.defaultKeymap,
      ...CodeMirror.historyKeymap,
      CodeMirror.indentWithTab,
    ]),
    markedLine,
    EditorView.lineWrapping,
    EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) onEdit(state.doc.toString());
    }),
  ];
  const states = new Map(); // Of the files that are not on screen, by name.
  const view = new EditorView();
  let shownName;

  return {
    // Shows a file in the element `host`, which is new if the page has been drawn again.
    show(host, name, text) {
      if (view.dom.parentNode !== host) host.append(view.dom);
      states.set(shownName, view.state);
      let state = states.get(name);
      if (state?.doc.toString() !== text) state = EditorState.create({ doc: text, extensions });
      if (state !== view.state) view.setState(state);
      shownName = name;
    },

    // Marks the line with this number, or none.
    mark(number) {
      const { doc } = view.state;
      const at = number && number <= doc.lines ? doc.line(number).from : null;
      view.dispatch({ effects: mark.of(at) });
      if (at === null) return;
      // Unlike scrollIntoView, this leaves the page where it is, which on a phone is at the picture.
      const { top, bottom } = view.lineBlockAt(at);
      const { scrollTop, clientHeight } = view.scrollDOM;
      if (top < scrollTop || bottom > scrollTop + clientHeight)
        view.scrollDOM.scrollTop = top - clientHeight / 2;
    },
  };
}
