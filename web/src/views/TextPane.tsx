import { redo, undo } from "@codemirror/commands";
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { notices } from "../state/answer";
import { file, question } from "../state/place";
import { depths, editor } from "./editor";
import { InsertDialog } from "./InsertDialog";
import { NoticeBox } from "./Words";

export function UndoButtons(): JSX.Element {
  return (
    <span class="buttons">
      <button type="button" disabled={depths.value.undo === 0} onClick={() => undo(editor)}>
        Undo
      </button>
      <button type="button" disabled={depths.value.redo === 0} onClick={() => redo(editor)}>
        Redo
      </button>
    </span>
  );
}

function holdEditor(holder: HTMLElement | null): void {
  holder?.append(editor.dom);
}

export function TextPane(): JSX.Element {
  const isInserting = useSignal(false);
  const mistake = notices.value.find(({ isWarning }) => !isWarning);
  return (
    <section class="pane text" aria-label="Text">
      <div class="bar">
        <h2>{file.value}</h2>
        {question.value.subject === "article" && (
          <button type="button" class="chief" onClick={() => (isInserting.value = true)}>
            Insert
          </button>
        )}
        <UndoButtons />
      </div>
      <div class="editor" ref={holdEditor} />
      {mistake && <NoticeBox notice={mistake} />}
      {isInserting.value && <InsertDialog onClose={() => (isInserting.value = false)} />}
    </section>
  );
}
