// Buttons that several views share.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { canRedo, canUndo, redo, undo } from "../state/changes";
import { openFiles } from "../state/disk";

export function UndoButtons(): JSX.Element {
  return (
    <span class="buttons undo">
      <button type="button" disabled={!canUndo.value} onClick={undo}>
        Undo
      </button>
      <button type="button" disabled={!canRedo.value} onClick={redo}>
        Redo
      </button>
    </span>
  );
}

type GlyphProps = { glyph: string; label: string; isOff?: boolean; onPress: () => void };

export function Glyph({ glyph, label, isOff, onPress }: GlyphProps): JSX.Element {
  return (
    <button type="button" class="glyph" aria-label={label} title={label} disabled={isOff} onClick={onPress}>
      {glyph}
    </button>
  );
}

export function Remove({ what, onPress }: { what: string; onPress: () => void }): JSX.Element {
  // By the second click of a double click, the next entry has moved under the pointer.
  const press = ({ detail }: MouseEvent): void => (detail < 2 ? onPress() : undefined);
  return (
    <button type="button" class="glyph" aria-label={`Remove ${what}`} title="Remove" onClick={press}>
      ×
    </button>
  );
}

export function Rename({ name, onRename }: { name: string; onRename: (now: string) => void }): JSX.Element {
  const ask = (): void => {
    const now = prompt(`A new name for ${name}`, name)?.trim();
    if (now && now !== name) onRename(now);
  };
  return <Glyph glyph="✎" label={`Rename ${name}`} onPress={ask} />;
}

export function Copy({ text, label }: { text: string; label: string }): JSX.Element {
  const outcome = useSignal("");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      outcome.value = "Copied.";
    } catch {
      outcome.value = "This browser lets only you copy it: select the text.";
    }
  };
  return (
    <span>
      <button type="button" class="chief" onClick={copy}>
        {label}
      </button>{" "}
      <span role="status">{outcome.value}</span>
    </span>
  );
}

export function FilePicker({ label, where }: { label: string; where: Parameters<typeof openFiles>[1] }): JSX.Element {
  const pick = async (input: HTMLInputElement): Promise<void> => {
    await openFiles([...(input.files ?? [])], where);
    input.value = "";
  };
  return (
    <label class="picker">
      {label}
      <input type="file" multiple class="unseen" onChange={(event) => pick(event.currentTarget)} />
    </label>
  );
}
