import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { summaryOf } from "../engine/wasm";
import { notices } from "../state/answer";
import { openFiles } from "../state/disk";
import { text } from "../state/form";
import { message } from "../state/messages";
import { type Pane, pane, question } from "../state/place";
import { isWorkAtRisk } from "../state/storage";
import { AnswerPane } from "./AnswerPane";
import { FormPane } from "./FormPane";
import { Header } from "./Header";
import { TextPane } from "./TextPane";

const PANES: Record<string, [Pane, string][]> = {
  scenario: [
    ["form", "Form"],
    ["text", "Text"],
    ["answer", "Answer"],
  ],
  article: [
    ["text", "Text"],
    ["answer", "Preview"],
  ],
};

function PaneBar(): JSX.Element | null {
  const panes = PANES[question.value.subject];
  const hasMistake = notices.value.some(({ isWarning }) => !isWarning);
  return panes ? (
    <nav class="pane-bar" aria-label="Views">
      {panes.map(([id, label]) => (
        <button key={id} type="button" class={id} aria-pressed={pane.value === id} onClick={() => (pane.value = id)}>
          {label}
          {id === "answer" && hasMistake && <span class="badge">mistake</span>}
        </button>
      ))}
    </nav>
  ) : null;
}

function Messages(): JSX.Element {
  const now = message.value;
  return (
    <div class="messages" role="alert">
      {isWorkAtRisk.value && (
        <p class="trouble">
          This browser will not store your work. It lasts while this tab is open; use Save to keep it.
        </p>
      )}
      {now && (
        <p class={now.isTrouble ? "trouble" : ""}>
          <span>{now.text}</span>
          <button type="button" onClick={() => (message.value = null)}>
            Dismiss
          </button>
        </p>
      )}
    </div>
  );
}

function useDroppedFiles(): void {
  useEffect(() => {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop") void openFiles([...event.dataTransfer.files]);
    };
    // Before the editor, which would paste a file's text in.
    addEventListener("dragover", take, true);
    addEventListener("drop", take, true);
  }, []);
}

export function App(): JSX.Element {
  const { subject } = question.value;
  const isTextHidden = useSignal(false);
  useDroppedFiles();
  useSignalEffect(() => {
    const title = question.value.subject === "scenario" ? summaryOf(text.value).title : "";
    document.title = `${title || question.value.name} · spellodds`;
  });
  return (
    <>
      <Header isTextHidden={isTextHidden} />
      <Messages />
      <main data-subject={subject} data-pane={pane.value} data-text-hidden={isTextHidden.value}>
        <PaneBar />
        {subject === "scenario" && <FormPane />}
        {subject !== "nothing" && <TextPane />}
        <AnswerPane />
      </main>
    </>
  );
}
