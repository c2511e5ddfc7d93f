import type { JSX } from "preact";
import { burstOfTyping } from "../state/changes";
import { write } from "../state/files";
import { files } from "../state/place";
import { Dialog } from "./Dialog";
import { fileInDialog } from "./SheetDialog";

export function ProgramDialog({ name }: { name: string }): JSX.Element {
  return (
    <Dialog title={name} onClose={() => (fileInDialog.value = "")}>
      <p class="help">An AnyDice program for an article. Insert cites its table or its chart.</p>
      <textarea
        aria-label="Program"
        rows={14}
        spellcheck={false}
        value={files.value.get(name)}
        onInput={(event) => write(name, event.currentTarget.value, burstOfTyping(name))}
      />
    </Dialog>
  );
}
