// The one text editor. The form's changes pass through it too, so that Undo takes back either kind.

import { defaultKeymap, history, historyKeymap, redoDepth, undoDepth } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { effect, signal } from "@preact/signals";
import { areNoticesCurrent, notices } from "../state/answer";
import { kindOf, write } from "../state/files";
import { text } from "../state/form";
import { file } from "../state/place";

export const editor = new EditorView();
export const depths = signal({ undo: 0, redo: 0 });

/** Each file keeps its own history. */
const states = new Map<string, EditorState>();
let shown = "";

function newState(name: string, doc: string): EditorState {
  const isScenario = kindOf(name) === "scenario";
  const extensions = [
    lineNumbers(),
    lintGutter(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": `Text of ${name}`, spellcheck: `${!isScenario}`, tabindex: "0" }),
    isScenario ? [StreamLanguage.define(toml), syntaxHighlighting(classHighlighter)] : [],
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      depths.value = { undo: undoDepth(state), redo: redoDepth(state) };
      if (state.doc.toString() !== text.peek()) write(name, state.doc.toString());
    }),
  ];
  return EditorState.create({ doc, extensions });
}

/** Only the stretch that differs, so that the cursor and the scrolling stay where they are. */
function difference(old: string, now: string): ChangeSpec & { from: number } {
  let [from, tail] = [0, 0];
  const most = Math.min(old.length, now.length);
  while (from < most && old[from] === now[from]) from++;
  while (tail < most - from && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: now.slice(from, now.length - tail) };
}

effect(() => {
  const [name, now] = [file.value, text.value];
  if (name !== shown) {
    states.set(shown, editor.state);
    shown = name;
    editor.setState(states.get(name) ?? newState(name, now));
    depths.value = { undo: undoDepth(editor.state), redo: redoDepth(editor.state) };
  }
  const old = editor.state.doc.toString();
  if (old === now) return;
  const changes = difference(old, now);
  editor.dispatch({ changes, effects: EditorView.scrollIntoView(changes.from, { yMargin: 60 }) });
});

effect(() => {
  if (!areNoticesCurrent.value) return;
  const diagnostics: Diagnostic[] = [];
  for (const { source, span, isWarning, cause, remedy } of notices.value) {
    if (source !== file.peek() || !span || span.to > editor.state.doc.length) continue;
    diagnostics.push({ ...span, severity: isWarning ? "warning" : "error", message: `${cause}\n${remedy}` });
  }
  editor.dispatch(setDiagnostics(editor.state, diagnostics));
});

export function insertAtCursor(words: string): void {
  editor.dispatch({ ...editor.state.replaceSelection(words), scrollIntoView: true });
}
