import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Action, Choice, Group } from "../protocol";
import { hints } from "../state/answer";
import { apply, bears, fieldsOf, form, isRead } from "../state/form";
import { file } from "../state/place";
import { FieldRow, Remove } from "./FieldRow";
import { UndoButtons } from "./TextPane";
import { Words } from "./Words";

function Naming({ action }: { action: Action & { kind: "naming" } }): JSX.Element {
  const [name, setName] = useState("");
  const add = (event: Event): void => {
    event.preventDefault();
    apply([{ kind: "set", path: [...action.path, name.trim()], text: action.value, style: action.style }]);
    setName("");
  };
  return (
    <form class="naming" onSubmit={add}>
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

/** Arrow keys change a closed menu at once, so choosing and doing are two steps. */
function Picking({ action }: { action: Action & { kind: "menu" } }): JSX.Element | null {
  const [label, setLabel] = useState("");
  const options = action.options.filter(({ readAs }) => isRead(readAs));
  const chosen = options.find((option) => option.label === label);
  if (options.length === 0) return null;
  const add = (): void => {
    apply(chosen?.edits ?? []);
    setLabel("");
  };
  return (
    <span class="naming">
      <select aria-label={action.label} value={label} onChange={(event) => setLabel(event.currentTarget.value)}>
        <option value="">{action.label}…</option>
        {options.map((option) => (
          <option key={option.label}>{option.label}</option>
        ))}
      </select>
      {chosen && (
        <button type="button" class="chief" onClick={add}>
          OK
        </button>
      )}
    </span>
  );
}

function ActionControl({ action }: { action: Action }): JSX.Element {
  if (action.kind === "naming") return <Naming action={action} />;
  if (action.kind === "menu") return <Picking action={action} />;
  return (
    <button type="button" onClick={() => apply(action.edits)}>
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
        <summary>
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
      {group.isRemovable && <Remove label={group.label} path={group.path} />}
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

export function FormPane(): JSX.Element {
  const now = form.value;
  const isWorthShowing = (group: Group): boolean => group.actions.length > 0 || group.items.some(bears);
  return (
    <section key={file.value} class="pane form" aria-label="Form">
      <div class="bar">
        <h2>{now?.system ?? "Form"}</h2>
        <UndoButtons />
      </div>
      {now ? (
        now.groups.filter(isWorthShowing).map((group) => <Fold key={group.label} group={group} isSection />)
      ) : (
        <p class="notice">There is no form while the text has a mistake in its layout, or is very long.</p>
      )}
      <Suggestions id="measures" choices={hints.value?.measures} />
      <Suggestions id="axes" choices={hints.value?.axes} />
    </section>
  );
}
