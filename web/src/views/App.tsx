import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { redo, undo } from "../state/changes";
import { openFiles } from "../state/disk";
import { nameOf } from "../state/pieces";
import { file, go, type Pane, pane, piece, question } from "../state/place";
import { AnswerPane } from "./AnswerPane";
import { UndoButtons } from "./buttons";
import { FormPane } from "./FormPane";
import { Header } from "./Header";
import { Headline } from "./Headline";
import { Home } from "./Home";
import { Messages } from "./Messages";
import { TextPane } from "./TextPane";

const PANES: Record<string, [Pane, string][]> = {
  scenario: [
    ["form", "Form"],
    ["answer", "Answer"],
    ["text", "Text"],
  ],
  article: [
    ["text", "Text"],
    ["answer", "Preview"],
  ],
};

function PaneBar(): JSX.Element {
  return (
    <nav class="pane-bar" aria-label="Views">
      {PANES[question.value.subject]?.map(([id, label]) => (
        <button key={id} type="button" class={id} aria-pressed={pane.value === id} onClick={() => go({ pane: id })}>
          {label}
        </button>
      ))}
      <UndoButtons />
    </nav>
  );
}

function takeDroppedFiles(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop") void openFiles([...event.dataTransfer.files], "where they belong");
}

/** The browser's own Undo knows only the last field that was typed in. It is left to boxes that change nothing yet. */
function takeUndoKeys(event: KeyboardEvent): void {
  const key = event.key?.toLowerCase();
  const isDraft = (event.target as Element).closest?.("form");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y") || isDraft) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

function Workplace(): JSX.Element {
  const { subject } = question.value;
  return (
    <main data-subject={file.value ? subject : "nothing"} data-pane={pane.value}>
      {file.value && (
        <div class="side">
          <PaneBar />
          {subject === "scenario" && <FormPane key={`${piece.value}/${file.value}`} />}
          {(subject === "article" || pane.value === "text") && <TextPane />}
        </div>
      )}
      <div class="result">
        <Headline />
        <AnswerPane />
      </div>
    </main>
  );
}

export function App(): JSX.Element {
  useEffect(() => {
    // Before the editor, which would paste a file's text in.
    addEventListener("dragover", takeDroppedFiles, true);
    addEventListener("drop", takeDroppedFiles, true);
    addEventListener("keydown", takeUndoKeys, true);
  }, []);
  useSignalEffect(() => {
    document.title = piece.value ? `${nameOf(piece.value)} · spellodds` : "spellodds";
  });
  return (
    <>
      {piece.value && <Header />}
      <Messages />
      {piece.value ? <Workplace /> : <Home />}
    </>
  );
}
