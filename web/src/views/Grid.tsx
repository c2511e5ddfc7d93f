import type { CSSProperties, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TableView } from "../protocol";

/** Keeps the names of the rows in view as the table scrolls: from the innermost, as many as leave half the room. */
function pinNames(frame: HTMLElement): void {
  const widths = [...frame.querySelectorAll<HTMLElement>("thead .name")].map(({ offsetWidth }) => offsetWidth);
  const widthFrom = (first: number): number => widths.slice(first).reduce((sum, width) => sum + width, 0);
  const first = widths.findIndex((_, index) => index === widths.length - 1 || widthFrom(index) < frame.clientWidth / 2);
  for (const index of widths.keys()) {
    frame.style.setProperty(`--name-${index}`, index < first ? "auto" : `${widthFrom(first) - widthFrom(index)}px`);
  }
}

export function Grid({ table }: { table: TableView }): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const [overflows, setOverflows] = useState(false);
  useLayoutEffect(() => {
    const frame = box.current as HTMLElement;
    setOverflows(frame.scrollWidth > frame.clientWidth + 1);
    pinNames(frame);
  });
  const nameStyle = (index: number): CSSProperties => ({ left: `var(--name-${index})` });
  return (
    <>
      {overflows && <p class="help">Scroll sideways for more →</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section ref={box} class="scroll" aria-label={table.title} tabIndex={0}>
        <table class={table.is_wordy ? "wordy" : ""}>
          <thead>
            {table.whole.spans.map((spans, row) => (
              <tr key={row}>
                {/* Copied as text, the row must have a tab for each column. */}
                {table.stubs.map((_, index) => (
                  <td key={index}>&nbsp;</td>
                ))}
                {spans.map(([words, columns], index) => (
                  <th key={index} class="span" colSpan={columns}>
                    {words}
                    <span class="tabs">{"\t".repeat(columns - 1)}</span>
                  </th>
                ))}
              </tr>
            ))}
            <tr>
              {[...table.stubs, ...table.columns].map((heading, index) => (
                <th key={index} scope="col" class={index < table.stubs.length ? "name" : ""} style={nameStyle(index)}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map(([labels, entries], row) => (
              <tr key={row}>
                {labels.map((label, index) => (
                  <th key={index} scope="row" class="name" style={nameStyle(index)}>
                    <span class={label.is_repeated ? "unseen" : ""}>{label.text}</span>
                  </th>
                ))}
                {entries.map((entry, index) => (
                  <td key={index}>{entry}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}
