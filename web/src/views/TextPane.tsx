import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { saveFile } from "../state/disk";
import { file, question } from "../state/place";
import { editor } from "./editor";
import { InsertDialog } from "./InsertDialog";

function holdEditor(holder: HTMLElement | null): void {
  holder?.append(editor.dom);
}

export function TextPane(): JSX.Element {
  const isInserting = useSignal(false);
  return (
    <section class="pane text" aria-label="Text">
      <div class="bar">
        <h2>{file.value}</h2>
        {question.value.subject === "article" && (
          <button type="button" class="chief" onClick={() => (isInserting.value = true)}>
            Insert
          </button>
        )}
        <button type="button" onClick={() => saveFile(file.value)}>
          Save
        </button>
      </div>
      <div class="editor" ref={holdEditor} />
      {isInserting.value && <InsertDialog onClose={() => (isInserting.value = false)} />}
    </section>
  );
}
