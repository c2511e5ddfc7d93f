import type { JSX } from "preact";
import type { Field, Notice } from "../protocol";
import { fields } from "../state/form";
import { pane } from "../state/place";

function showField({ name }: Field): void {
  pane.value = "form";
  requestAnimationFrame(() => {
    const input = document.querySelector<HTMLElement>(`[data-key="${CSS.escape(name)}"]`);
    for (let fold = input?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
    input?.focus();
  });
}

function FieldLink({ field }: { field: Field }): JSX.Element {
  return (
    <button type="button" class="link" onClick={() => showField(field)}>
      {field.label}
    </button>
  );
}

/** Text with code between backticks. A key's full name becomes a link to its field. */
export function Words({ text }: { text: string }): JSX.Element {
  const piece = (words: string, index: number): JSX.Element | string => {
    if (index % 2 === 0) return words;
    const field = words.includes(".") && fields.value.find(({ name }) => name === words);
    return field ? <FieldLink field={field} /> : <code>{words}</code>;
  };
  return <>{text.split("`").map(piece)}</>;
}

function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

export function NoticeWords({ notice }: { notice: Notice }): JSX.Element {
  return <Words text={[notice.cause, ...notice.remedy.split("\n")].map(sentence).join(" ")} />;
}

export function NoticeBox({ notice, field, where }: { notice: Notice; field?: Field; where?: string }): JSX.Element {
  return (
    <p class={notice.isWarning ? "notice warning" : "notice"}>
      <strong>{notice.isWarning ? "Warning" : "Mistake"}</strong>
      {field ? (
        <>
          {" "}
          in <FieldLink field={field} />
        </>
      ) : (
        where && ` in ${where}`
      )}
      : <NoticeWords notice={notice} />
    </p>
  );
}
