// The program itself, and the calls that are quick enough for the page's own thread.

import init, * as bindings from "../../../target/web/engine/spellodds";
import type { Catalogue, Edit, Form, Notice, Sheet, Summary } from "../protocol";
import { unpacked } from "./packed";

export const program = await WebAssembly.compile(await unpacked("program").arrayBuffer());
await init({ module_or_path: program });

export const catalogue: Catalogue = JSON.parse(bindings.catalogue());

export function summaryOf(text: string): Summary {
  return JSON.parse(bindings.summary_of(text));
}

export function textOf(name: string, bytes: Uint8Array): { Ok: string } | { Err: Notice } {
  return JSON.parse(bindings.text_of(name, bytes));
}

export function formOf(text: string, sheets: string[]): Form | null {
  return JSON.parse(bindings.form_of(text, sheets));
}

export function edited(text: string, edits: Edit[]): { Ok: string } | { Err: string } {
  return JSON.parse(bindings.edited(text, JSON.stringify(edits)));
}

export function sheetOf(text: string): Sheet {
  return JSON.parse(bindings.sheet_of(text));
}

export function textOfSheet(sheet: Sheet): string {
  return bindings.text_of_sheet(JSON.stringify(sheet));
}
