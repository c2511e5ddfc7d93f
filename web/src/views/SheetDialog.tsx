// A spreadsheet as a grid. Its text is the only state.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { sheetOf, textOfSheet } from "../engine/wasm";
import { mistake } from "../state/answer";
import { burstOfTyping } from "../state/changes";
import { write } from "../state/files";
import { files } from "../state/place";
import { Remove, UndoButtons } from "./buttons";
import { Dialog } from "./Dialog";
import { NoticeBox } from "./Words";

const MOST_ROWS = 200;

export const fileInDialog = signal("");

export function SheetDialog({ name }: { name: string }): JSX.Element {
  const sheet = sheetOf(files.value.get(name) ?? "");
  const width = sheet.rows.reduce((most, row) => Math.max(most, row.length), 1);
  const blank = Array<string>(width).fill("");
  const rows = sheet.rows.map((row) => blank.map((_, column) => row[column] ?? ""));
  const keep = (rows: string[][], burst?: unknown): void => write(name, textOfSheet({ ...sheet, rows }), burst);
  const enter = (row: number, column: number, text: string): void =>
    keep(rows.with(row, (rows[row] ?? blank).with(column, text)), burstOfTyping(`${name} ${row} ${column}`));
  const lettersIn = (column: number): number =>
    Math.max(4, ...rows.map((row) => Math.min(30, row[column]?.length ?? 0)));
  const sizes = blank.map((_, column) => lettersIn(column));
  return (
    <Dialog title={name} onClose={() => (fileInDialog.value = "")}>
      <p class="help">The first row names the keys, and each other row is one caster, target or figure.</p>
      <div class="scroll">
        <table class="sheet">
          <tbody>
            {rows.slice(0, MOST_ROWS).map((cells, row) => (
              <tr key={row}>
                {cells.map((text, column) => (
                  <td key={column}>
                    <input
                      aria-label={`Row ${row + 1}, column ${column + 1}`}
                      value={text}
                      size={sizes[column]}
                      autoCapitalize="none"
                      onInput={(event) => enter(row, column, event.currentTarget.value)}
                    />
                  </td>
                ))}
                <td>{row > 0 && <Remove what={`row ${row + 1}`} onPress={() => keep(rows.toSpliced(row, 1))} />}</td>
              </tr>
            ))}
            <tr>
              {blank.map((_, column) => (
                <td key={column}>
                  <Remove
                    what={`column ${column + 1}`}
                    onPress={() => keep(rows.map((row) => row.toSpliced(column, 1)))}
                  />
                </td>
              ))}
            </tr>
          </tbody>
        </table>
      </div>
      {rows.length > MOST_ROWS && <p class="help">Only the first {MOST_ROWS} rows are shown here, but all are used.</p>}
      <p class="actions">
        <button type="button" onClick={() => keep([...rows, blank])}>
          + Add a row
        </button>
        <button type="button" onClick={() => keep(rows.map((row) => [...row, ""]))}>
          + Add a column
        </button>
        <UndoButtons />
      </p>
      {mistake.value && <NoticeBox notice={mistake.value} />}
    </Dialog>
  );
}
