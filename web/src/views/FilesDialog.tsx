// The files of the piece in hand.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { change } from "../state/changes";
import { saveFile, savePiece } from "../state/disk";
import { bring, moveFile, removeFile, renameFile } from "../state/files";
import { kindOf } from "../state/names";
import { filesOf, nameOf, ownIds } from "../state/pieces";
import { files, go, piece, question, spotOf } from "../state/place";
import { examples, newProgram, newSheet, type Source, sourcesIn, starters, titleOf } from "../state/shipped";
import { FilePicker, Glyph, Remove, Rename, UndoButtons } from "./buttons";
import { Dialog } from "./Dialog";
import { Messages } from "./Messages";
import { type Pickable, Picking } from "./Picking";
import { fileInDialog } from "./SheetDialog";

export const areFilesOpen = signal(false);

export function showFile(name: string): void {
  areFilesOpen.value = false;
  if (kindOf(name) === "sheet" || kindOf(name) === "program") fileInDialog.value = name;
  else if (kindOf(name) === question.value.subject) go({ [question.value.subject]: name });
  else go({ ...spotOf(name), pane: "form" });
}

function Row({ name, text, index }: { name: string; text: string; index: number }): JSX.Element {
  const title = titleOf(name, text);
  return (
    <li>
      <button type="button" class="card" disabled={kindOf(name) === "picture"} onClick={() => showFile(name)}>
        <strong>{name}</strong> <small>{title === name ? "" : title}</small>
      </button>
      <span class="buttons">
        <Glyph glyph="↑" label={`Move ${name} up`} isOff={index === 0} onPress={() => moveFile(name, -1)} />
        <Rename name={name} onRename={(now) => renameFile(name, now)} />
        <Glyph glyph="Copy" label={`Copy ${name}`} onPress={() => bring(new Map([[name, text]]))} />
        <Glyph glyph="Save" label={`Save ${name}`} onPress={() => saveFile(name)} />
        <Remove what={name} onPress={() => removeFile(name)} />
      </span>
    </li>
  );
}

function Adding(): JSX.Element {
  const option = (group: string, source: Source, label = source.title): Pickable => ({
    group,
    label,
    onPick: () => bring(source.files()),
  });
  const others = ownIds.value.filter((id) => id !== piece.value);
  const options = [
    ...others.flatMap((id) => sourcesIn(filesOf(id)).map((own) => option(nameOf(id), own, `${own.title} (${own.id})`))),
    ...[...starters, newSheet, newProgram].map((source) => option("New", source)),
    ...examples.map((source) => option("Examples", source)),
  ];
  return <Picking label="Add a file" options={options} />;
}

export function FilesDialog(): JSX.Element {
  const name = nameOf(piece.value);
  const tools = <Rename name={name} onRename={(now) => change(() => ({ name: now }))} />;
  return (
    <Dialog title={name} tools={tools} onClose={() => (areFilesOpen.value = false)}>
      <Messages />
      <ul class="cards rows files">
        {[...files.value].map(([name, text], index) => (
          <Row key={name} name={name} text={text} index={index} />
        ))}
      </ul>
      <p class="actions">
        <Adding />
        <FilePicker label="Add from this device" where="in this piece" />
        <button type="button" onClick={() => savePiece(piece.value)}>
          Save this work as a zip
        </button>
        <UndoButtons />
      </p>
      <p class="help">
        These files can cite only each other. What you add is a copy, so other work never changes them.
      </p>
    </Dialog>
  );
}
