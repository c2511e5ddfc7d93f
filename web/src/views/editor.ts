// The one text editor. It has no history of its own, since the page's Undo covers it.

import { defaultKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { effect } from "@preact/signals";
import { areNoticesCurrent, notices } from "../state/answer";
import { burstOfTyping } from "../state/changes";
import { write } from "../state/files";
import { kindOf } from "../state/names";
import { file, piece, text } from "../state/place";

export const editor = new EditorView();

/** Each file keeps its own cursor. */
const states = new Map<string, EditorState>();
let shown = "";

function newState(name: string, doc: string): EditorState {
  const isScenario = kindOf(name) === "scenario";
  const extensions = [
    lineNumbers(),
    lintGutter(),
    keymap.of([...defaultKeymap, ...lintKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": `Text of ${name}`, spellcheck: `${!isScenario}`, tabindex: "0" }),
    isScenario ? [StreamLanguage.define(toml), syntaxHighlighting(classHighlighter)] : [],
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged && state.doc.toString() !== text.peek()) write(name, state.doc.toString(), burstOfTyping(name));
    }),
  ];
  // Insert writes at the cursor, and nothing belongs before an article's title.
  return EditorState.create({ doc, extensions, selection: { anchor: isScenario ? 0 : doc.length } });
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
  const [path, now] = [`${piece.value}/${file.value}`, text.value];
  if (path !== shown) {
    states.set(shown, editor.state);
    shown = path;
    editor.setState(states.get(path) ?? newState(file.value, now));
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
