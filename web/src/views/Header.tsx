import { type Signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { save } from "../state/disk";
import { kindOf, withCompanions } from "../state/files";
import { linkToHere } from "../state/link";
import { complain } from "../state/messages";
import { file, go, question, questions } from "../state/place";
import { Dialog } from "./Dialog";
import { OpenDialog } from "./OpenDialog";

const roles = [...new Set(questions.map(({ role }) => role))];

function Questions(): JSX.Element {
  const ofRole = (role: string): typeof questions => questions.filter((own) => own.role === role);
  return (
    <nav class="questions" aria-label="Questions">
      {roles.map((role) => (
        <fieldset key={role}>
          <legend>{role}</legend>
          {ofRole(role).map(({ id, name }) => (
            <button key={id} type="button" aria-current={id === question.value.id} onClick={() => go({ question: id })}>
              {name}
            </button>
          ))}
        </fieldset>
      ))}
      <select aria-label="Question" value={question.value.id} onChange={(e) => go({ question: e.currentTarget.value })}>
        {roles.map((role) => (
          <optgroup key={role} label={role}>
            {ofRole(role).map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </nav>
  );
}

function LinkDialog({ link, onClose }: { link: string; onClose: () => void }): JSX.Element {
  const outcome = useSignal("");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      outcome.value = "Copied.";
    } catch {
      outcome.value = "This browser lets only you copy it: select the link above.";
    }
  };
  const hasPictures = withCompanions(file.value).some((name) => kindOf(name) === "picture");
  return (
    <Dialog title="A link to this" onClose={onClose}>
      <p>
        The link itself holds all that is needed to show this again{hasPictures && ", except pictures"}. Nothing is
        uploaded.
        {location.protocol === "file:" &&
          " It starts with this page’s place on your disk, so someone else must add the part from # on to the address of their own copy."}
      </p>
      <input aria-label="Link" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      <p>
        <button type="button" class="chief" onClick={copy}>
          Copy
        </button>{" "}
        <span role="status">{outcome.value}</span>
      </p>
    </Dialog>
  );
}

export function Header({ isTextHidden }: { isTextHidden: Signal<boolean> }): JSX.Element {
  const isOpening = useSignal(false);
  const link = useSignal("");
  const makeLink = async (): Promise<void> => {
    try {
      link.value = await linkToHere();
    } catch (error) {
      complain(`There can be no link to this: ${(error as Error).message}. Use Save, and send the file.`);
    }
  };
  return (
    <header>
      <h1>spellodds</h1>
      <Questions />
      <div class="tools">
        <button type="button" class="chief" onClick={() => (isOpening.value = true)}>
          Open
        </button>
        <button type="button" disabled={!file.value} onClick={() => save(file.value)}>
          Save
        </button>
        <button type="button" onClick={makeLink}>
          Link
        </button>
        {question.value.subject === "scenario" && (
          <button type="button" class="text-switch" onClick={() => (isTextHidden.value = !isTextHidden.value)}>
            {isTextHidden.value ? "Show text" : "Hide text"}
          </button>
        )}
      </div>
      {isOpening.value && <OpenDialog onClose={() => (isOpening.value = false)} />}
      {link.value && <LinkDialog link={link.value} onClose={() => (link.value = "")} />}
    </header>
  );
}
