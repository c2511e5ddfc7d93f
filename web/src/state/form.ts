// The form for the scenario in hand. The text is the only state.

import { computed } from "@preact/signals";
import { edited, formOf } from "../engine/wasm";
import type { Edit, Field, Group, Notice } from "../protocol";
import { hints } from "./answer";
import { write } from "./files";
import { complain } from "./messages";
import { file, namesOf, question, text } from "./place";

export const form = computed(() =>
  question.value.subject === "scenario" ? formOf(text.value, namesOf("sheet")) : null,
);

export function fieldsOf(group: Group): Field[] {
  return group.items.flatMap((item) => (item.kind === "field" ? [item] : fieldsOf(item)));
}

/** The inner ones come after. */
function groupsOf(group: Group): Group[] {
  return [group, ...group.items.flatMap((item) => (item.kind === "group" ? groupsOf(item) : []))];
}

export const groups = computed(() => form.value?.groups.flatMap(groupsOf) ?? []);
export const fields = computed(() => form.value?.groups.flatMap(fieldsOf) ?? []);

export function isRead(key: string | null): boolean {
  return key === null || (hints.value?.keysRead.includes(key) ?? true);
}

export function bears(item: Field | Group): boolean {
  const hasValue = ("items" in item ? fieldsOf(item) : [item]).some(({ value }) => value !== null);
  return hasValue || isRead(item.readAs);
}

export function concerns({ source, span, cause }: Notice, item: Field | Group): boolean {
  if (source !== file.value) return false;
  if (item.span === null) return "name" in item && cause.includes(`\`${item.name}\` is missing`);
  return span !== null && item.span.from <= span.from && span.from < item.span.to;
}

/** Where in the form a notice can be acted on. */
export function itemOf(notice: Notice): Field | Group | undefined {
  const holds = (item: Field | Group): boolean => item.span !== null && concerns(notice, item);
  const group = groups.value.findLast(holds);
  // A key that is missing has no place in the text, and a message within an entry of a list gives it a short name.
  const isNamed = (name: string): boolean => notice.source === file.value && notice.cause.includes(`\`${name}\``);
  const inGroup =
    group && fieldsOf(group).find(({ name, value }) => value === null && isNamed(name.replace(/.*\./, "")));
  return fields.value.find(holds) ?? inGroup ?? group ?? fields.value.find(({ name }) => isNamed(name));
}

export function apply(edits: Edit[], to: string = text.value, burst?: unknown): void {
  const changed = edited(to, edits);
  if ("Err" in changed) complain(changed.Err);
  else write(file.value, changed.Ok, burst);
}
