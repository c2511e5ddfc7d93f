import type { JSX } from "preact";
import type { Field, Group, Notice } from "../protocol";
import { fields, groups, itemOf } from "../state/form";
import { kindOf } from "../state/names";
import { files, go, pane } from "../state/place";
import { inputs } from "../state/settings";

export function elementOf({ path }: Pick<Field, "path">): HTMLElement | null {
  return document.querySelector(`[data-path="${CSS.escape(JSON.stringify(path))}"]`);
}

export function reveal(element: HTMLElement | null): void {
  for (let fold = element?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  element?.focus();
}

function ItemLink({ item }: { item: Field | Group }): JSX.Element {
  const show = (): void => {
    if (pane.value !== "form") go({ pane: "form" });
    requestAnimationFrame(() => reveal(elementOf(item)));
  };
  return (
    <button type="button" class="link" onClick={show}>
      {item.label}
    </button>
  );
}

/** Text with code between backticks. A key's full name gets a link to its field, and stays, since it may be to type. */
export function Words({ text }: { text: string }): JSX.Element {
  const piece = (words: string, index: number): JSX.Element | string => {
    if (index % 2 === 0) return words;
    const group = words.includes(".") && groups.value.find(({ path }) => path.join(".") === words);
    if (group) return <ItemLink item={group} />;
    const field = words.includes(".") && fields.value.find(({ name }) => name === words);
    if (!field) return <code>{words}</code>;
    return (
      <>
        <ItemLink item={field} /> (<code>{words}</code>)
      </>
    );
  };
  return <>{text.split("`").map(piece)}</>;
}

function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

export function NoticeWords({ notice }: { notice: Notice }): JSX.Element {
  return <Words text={[notice.cause, ...notice.remedy.split("\n")].map(sentence).join(" ")} />;
}

function lineOf({ source, span }: Notice): string | undefined {
  const typed = inputs.value[source ?? ""];
  if (typed && span) return `line ${typed.slice(0, span.from).split("\n").length}`;
  const whole = files.value.get(source ?? "");
  if (!source || !whole || !span) return undefined;
  return `${source}, ${kindOf(source) === "sheet" ? "row" : "line"} ${whole.slice(0, span.from).split("\n").length}`;
}

export function NoticeBox({ notice }: { notice: Notice }): JSX.Element {
  const item = itemOf(notice);
  const where = item ? <ItemLink item={item} /> : lineOf(notice);
  return (
    <p class={notice.isWarning ? "notice warning" : "notice"}>
      <strong>{notice.isWarning ? "Warning" : "Mistake"}</strong>
      {where && <> in {where}</>}: <NoticeWords notice={notice} />
    </p>
  );
}
