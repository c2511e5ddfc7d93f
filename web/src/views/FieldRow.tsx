import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Field, Notice } from "../protocol";
import { notices } from "../state/answer";
import { apply, bears, text } from "../state/form";
import { file } from "../state/place";
import { NoticeWords, Words } from "./Words";

export function concerns({ source, span, cause }: Notice, field: Field): boolean {
  if (source !== file.value) return false;
  if (field.span === null) return cause.includes(`\`${field.name}\` is missing`);
  return span !== null && field.span.from <= span.from && span.from < field.span.to;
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

  const change = (value: string): void => {
    const start = typing.current?.after === text.value ? typing.current : { field, before: text.value };
    const { path, style, isRemovable } = start.field;
    const isGone = value.trim() === "" && !isRemovable;
    apply([isGone ? { kind: "remove", path } : { kind: "set", path, style, text: value }], start.before);
    typing.current = { ...start, after: text.value };
    wasUsed.current = true;
    setDraft(value);
  };
  const notice = notices.value.find((own) => concerns(own, field));
  const value = (typing.current?.after === text.value ? draft : null) ?? field.value ?? "";
  const common = {
    id,
    value,
    "data-key": field.name,
    "aria-describedby": `${id}-help`,
    "aria-invalid": notice?.isWarning === false,
    onInput: (event: Event) => change((event.currentTarget as HTMLInputElement).value),
    onBlur: () => {
      typing.current = null;
      setDraft(null);
    },
  };
  const isLong = field.input === "lines" || (field.input !== "menu" && (value || field.placeholder).length > 14);
  const isOffered = value === "" || field.options.some((option) => option.value === value);
  return (
    <div class={isLong ? "field long" : "field"}>
      <label for={id}>{field.label}</label>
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
          inputMode={field.input === "number" ? "numeric" : "text"}
          list={field.input === "measures" || field.input === "axes" ? field.input : undefined}
          autoComplete="off"
          autoCapitalize="none"
          spellcheck={false}
        />
      )}
      <span class="buttons">
        {field.rangeEdits.length > 0 && (
          <button
            type="button"
            aria-label={`Range of ${field.label}`}
            aria-pressed={field.isRange}
            title="Try several values"
            onClick={() => apply(field.rangeEdits)}
          >
            Range
          </button>
        )}
        {field.isRemovable && <Remove label={field.label} path={field.path} />}
      </span>
      <p id={`${id}-help`} class={notice ? `help ${notice.isWarning ? "warning" : "mistake"}` : "help"}>
        {notice ? <NoticeWords notice={notice} /> : <Words text={field.help} />}
      </p>
    </div>
  );
}

export function Remove({ label, path }: Pick<Field, "label" | "path">): JSX.Element {
  return (
    <button
      type="button"
      aria-label={`Remove ${label}`}
      title="Remove"
      onClick={() => apply([{ kind: "remove", path }])}
    >
      ×
    </button>
  );
}
