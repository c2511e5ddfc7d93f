import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { linkToHere } from "../state/link";
import { complain } from "../state/messages";
import { kindOf } from "../state/names";
import { nameOf } from "../state/pieces";
import { go, goHome, namesOf, pane, piece, question, questions } from "../state/place";
import { Copy } from "./buttons";
import { Dialog } from "./Dialog";
import { areFilesOpen, FilesDialog } from "./FilesDialog";
import { ProgramDialog } from "./ProgramDialog";
import { fileInDialog, SheetDialog } from "./SheetDialog";

const DISCORD_LETTERS = 2000;

function Questions(): JSX.Element {
  const ask = (id: string): void => {
    // On a wide screen the text is beside the answer, and may stay.
    const keepsText = pane.value === "text" && question.value.subject === "scenario" && innerWidth >= 760;
    go({ question: id, pane: keepsText ? "text" : "answer" });
  };
  return (
    <select aria-label="Question" value={question.value.id} onChange={(event) => ask(event.currentTarget.value)}>
      {[...Map.groupBy(questions, ({ role }) => role)].map(([role, own]) => (
        <optgroup key={role} label={role}>
          {own.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

function LinkDialog({ link, onClose }: { link: string; onClose: () => void }): JSX.Element {
  return (
    <Dialog title="A link to this work" onClose={onClose}>
      <p>
        The link itself holds every file and setting of “{nameOf(piece.value)}”
        {namesOf("picture").length > 0 && ", but its pictures will be gaps"}. Nothing is uploaded.
        {location.protocol === "file:" &&
          " It starts with this page’s place on your disk, so someone else must add the part from # on to the address of their own copy."}
      </p>
      {link.length > DISCORD_LETTERS && (
        <p class="notice warning">
          It has {link.length.toLocaleString("en")} characters, and a message on Discord takes 2,000. There, send the
          zip from Files instead.
        </p>
      )}
      <input aria-label="Link" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      <p>
        <Copy text={link} label="Copy" />
      </p>
    </Dialog>
  );
}

export function Header(): JSX.Element {
  const link = useSignal("");
  const makeLink = async (): Promise<void> => {
    try {
      link.value = await linkToHere();
    } catch (error) {
      complain(`There can be no link to this: ${(error as Error).message}. Save it under Files, and send the zip.`);
    }
  };
  return (
    <header>
      <button type="button" onClick={() => goHome()}>
        Home
      </button>
      <Questions />
      <h1>{nameOf(piece.value)}</h1>
      <button type="button" onClick={() => (areFilesOpen.value = true)}>
        Files
      </button>
      <button type="button" onClick={makeLink}>
        Link
      </button>
      {areFilesOpen.value && <FilesDialog />}
      {kindOf(fileInDialog.value) === "sheet" && <SheetDialog name={fileInDialog.value} />}
      {kindOf(fileInDialog.value) === "program" && <ProgramDialog name={fileInDialog.value} />}
      {link.value && <LinkDialog link={link.value} onClose={() => (link.value = "")} />}
    </header>
  );
}
