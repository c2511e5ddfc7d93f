import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Field, Group } from "../protocol";
import { notices } from "../state/answer";
import { apply, bears, concerns } from "../state/form";
import { text } from "../state/place";
import { Glyph, Remove, Rename } from "./buttons";
import { NoticeWords, Words } from "./Words";

/** What can be done to an entry of a list, or to a key of the user's own. */
export function ItemButtons({ item }: { item: Field | Group }): JSX.Element {
  const { label, path, moves } = item;
  const move = (isUp: boolean): void => apply([{ kind: "move", path, isUp }]);
  return (
    <span class="buttons">
      {moves.up && <Glyph glyph="↑" label={`Move ${label} up`} onPress={() => move(true)} />}
      {moves.down && <Glyph glyph="↓" label={`Move ${label} down`} onPress={() => move(false)} />}
      {item.canBeRenamed && <Rename name={label} onRename={(to) => apply([{ kind: "rename", path, to }])} />}
      {item.isRemovable && <Remove what={label} onPress={() => apply([{ kind: "remove", path }])} />}
    </span>
  );
}

type StepProps = { field: Field; shown: string; onStep: (value: string) => void };

function Steps({ field, shown, onStep }: StepProps): JSX.Element | null {
  if (!field.step) return null;
  const [step, least] = field.step;
  const [, digits, unit = ""] = (shown || field.placeholder || "0").match(/^\s*(-?\d+)\s*(%?)\s*$/) ?? [];
  const by = (change: number): void => onStep(`${Math.max(least, Number(digits) + change)}${unit}`);
  const isOff = digits === undefined;
  return (
    <span class="buttons">
      <Glyph
        glyph="−"
        label={`Less ${field.label}`}
        isOff={isOff || Number(digits) <= least}
        onPress={() => by(-step)}
      />
      <Glyph glyph="+" label={`More ${field.label}`} isOff={isOff} onPress={() => by(step)} />
    </span>
  );
}

export function FieldRow({ field }: { field: Field }): JSX.Element | null {
  const id = useId();
  // While the user types, the field shows just what was typed, and each change is made afresh to the text as it
  // was before. Emptying a field on the way to a new value then costs the key neither its place nor its comment.
  const [draft, setDraft] = useState<string | null>(null);
  const typing = useRef<{ field: Field; before: string; after: string } | null>(null);
  // Were it to vanish on losing the focus, whatever the user is pressing would move away.
  const wasUsed = useRef(false);
  if (!wasUsed.current && !bears(field)) return null;

  const stopTyping = (): void => {
    typing.current = null;
    setDraft(null);
  };
  const enter = (value: string): void => {
    const start = typing.current?.after === text.value ? typing.current : { field, before: text.value, after: "" };
    const { name, path, style, isRemovable } = start.field;
    apply([{ kind: "enter", name, path, style, text: value, mayBeEmpty: isRemovable }], start.before, start);
    start.after = text.value;
    typing.current = start;
    wasUsed.current = true;
    setDraft(value);
  };
  const step = (value: string): void => {
    enter(value);
    stopTyping();
  };
  const notice = notices.value.find((own) => concerns(own, field));
  const value = (typing.current?.after === text.value ? draft : null) ?? field.value ?? "";
  const common = {
    id,
    value,
    "data-key": field.name,
    "data-path": JSON.stringify(field.path),
    "aria-describedby": `${id}-help`,
    "aria-invalid": notice?.isWarning === false,
    onInput: (event: Event) => (field.input === "menu" ? step : enter)((event.currentTarget as HTMLInputElement).value),
    onBlur: stopTyping,
  };
  const hasButtons = field.isRemovable || field.canBeRenamed;
  const isWordy = field.input !== "menu" && !field.step && (value || field.placeholder).length > 14;
  const isOffered = value === "" || field.options.some((option) => option.value === value);
  return (
    <div class={hasButtons || isWordy || field.input === "lines" ? "field long" : "field"}>
      <label for={id}>{field.label}</label>
      {hasButtons && <ItemButtons item={field} />}
      <span class="entry">
        {field.input === "menu" ? (
          <select {...common}>
            {!field.isRemovable && <option value="">({field.placeholder || "none"})</option>}
            {[...field.options, ...(isOffered ? [] : [{ value, label: value }])].map((option) => (
              <option key={option.value} value={option.value}>
                {option.label}
              </option>
            ))}
          </select>
        ) : field.input === "lines" ? (
          <textarea {...common} rows={6} />
        ) : (
          <input
            {...common}
            placeholder={field.placeholder}
            list={field.input === "measures" || field.input === "axes" ? field.input : undefined}
            autoComplete="off"
            autoCapitalize="none"
            spellcheck={false}
          />
        )}
        <Steps field={field} shown={value} onStep={step} />
      </span>
      <p id={`${id}-help`} class={notice ? `help ${notice.isWarning ? "warning" : "mistake"}` : "help"}>
        {notice ? <NoticeWords notice={notice} /> : <Words text={field.help} />}
      </p>
    </div>
  );
}
