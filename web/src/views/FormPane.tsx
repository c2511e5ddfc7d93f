import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Action, Choice, Edit, Field, Group } from "../protocol";
import { hints, mistake } from "../state/answer";
import { apply, bears, fields, fieldsOf, form, isRead } from "../state/form";
import { namesIn } from "../state/names";
import { file, go, namesOf, text } from "../state/place";
import { FieldRow, ItemButtons } from "./FieldRow";
import { Picking } from "./Picking";
import { fileInDialog } from "./SheetDialog";
import { elementOf, NoticeBox, reveal, Words } from "./Words";

/** The entry of a list that a field is in. */
function entryOf({ path }: Field): string {
  return path.slice(0, path.findLastIndex((part) => typeof part === "number") + 1).join();
}

/** Makes the edits, and puts the focus in what they added. */
function add(edits: Edit[]): void {
  const known = new Set(fields.value.map(({ path }) => path.join()));
  apply(edits);
  const fresh = fields.value.filter(({ path }) => !known.has(path.join()));
  const newest = fresh.filter((field) => entryOf(field) === entryOf(fresh.at(-1) as Field));
  requestAnimationFrame(() => reveal(newest.map(elementOf).find(Boolean) ?? null));
}

function Naming({ action }: { action: Action & { kind: "naming" } }): JSX.Element {
  const [name, setName] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    add([{ kind: "add", path: [...action.path, name.trim()], text: action.value, style: action.style }]);
    setName("");
  };
  return (
    <form class="naming" onSubmit={submit}>
      <input
        aria-label={action.label}
        placeholder={action.label}
        value={name}
        autoCapitalize="none"
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <button type="submit" disabled={!name.trim()}>
        Add
      </button>
    </form>
  );
}

function ActionControl({ action }: { action: Action }): JSX.Element {
  if (action.kind === "naming") return <Naming action={action} />;
  if (action.kind === "menu") {
    const open = action.options.filter(({ readAs }) => isRead(readAs));
    return (
      <Picking label={action.label} options={open.map(({ label, edits }) => ({ label, onPick: () => add(edits) }))} />
    );
  }
  return (
    <button type="button" onClick={() => add(action.edits)}>
      + {action.label}
    </button>
  );
}

function Fold({ group, isSection }: { group: Group; isSection?: boolean }): JSX.Element {
  const [isOpen, setOpen] = useState(!group.startsFolded);
  const given = fieldsOf(group).filter(({ value }) => value !== null).length;
  return (
    <div class={isSection ? "fold section" : "fold"}>
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary data-path={JSON.stringify(group.path)}>
          {group.label} {!isOpen && given > 0 && <small>{given} filled in</small>}
        </summary>
        {group.help && (
          <p class="help">
            <Words text={group.help} />
          </p>
        )}
        {group.items.map((item, index) =>
          // A name or a path changes as it is typed, so only a position keeps a field in focus.
          item.kind === "field" ? (
            <FieldRow key={`${index} ${item.label}`} field={item} />
          ) : (
            bears(item) && <Fold key={index} group={item} />
          ),
        )}
        <div class="actions">
          {group.actions.map((action) => (
            <ActionControl key={action.label} action={action} />
          ))}
        </div>
      </details>
      <ItemButtons item={group} />
    </div>
  );
}

function Suggestions({ id, choices = [] }: { id: string; choices?: Choice[] }): JSX.Element {
  return (
    <datalist id={id}>
      {choices.map(({ value, label }) => (
        <option key={value} value={value} label={label} />
      ))}
    </datalist>
  );
}

function Heading({ system }: { system: string }): JSX.Element {
  const scenarios = namesOf("scenario");
  return (
    <div class="heading">
      <h2>{system}</h2>
      {scenarios.length > 1 && (
        <select
          aria-label="Scenario"
          value={file.value}
          onChange={(event) => go({ scenario: event.currentTarget.value })}
        >
          {scenarios.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      {[...namesIn(text.value, namesOf("sheet"))].map((name) => (
        <button key={name} type="button" onClick={() => (fileInDialog.value = name)}>
          Edit {name}
        </button>
      ))}
      <p class="help">To try several values of a number, type a range such as 8..12, or a list such as 2, 4, 8.</p>
    </div>
  );
}

export function FormPane(): JSX.Element {
  // A half-typed text has no form. The last one stays, out of use, so that its folds and its scrolling are not lost.
  const last = useRef(form.value);
  last.current = form.value ?? last.current;
  const isWorthShowing = (group: Group): boolean => group.actions.length > 0 || group.items.some(bears);
  return (
    <section class="pane form" aria-label="Form">
      <Heading system={last.current?.system ?? "Form"} />
      {!form.value && (
        <div class="blocked">
          <p>The form cannot show a text that is very long, or has a mistake in its layout. Use Text or Undo.</p>
          {mistake.value && <NoticeBox notice={mistake.value} />}
        </div>
      )}
      <div inert={!form.value}>
        {last.current?.groups.filter(isWorthShowing).map((group) => (
          <Fold key={group.label} group={group} isSection />
        ))}
      </div>
      <Suggestions id="measures" choices={hints.value?.measures} />
      <Suggestions id="axes" choices={hints.value?.axes} />
    </section>
  );
}
