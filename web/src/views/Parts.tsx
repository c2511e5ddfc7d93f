import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { catalogue } from "../engine/wasm";
import type { Format, View } from "../protocol";
import { answer } from "../state/answer";
import { download } from "../state/downloads";
import { write } from "../state/files";
import { say } from "../state/messages";
import { file, text } from "../state/place";
import { Grid } from "./Grid";

function Formats({ index, title, formats }: { index: number; title: string; formats: Format[] }): JSX.Element {
  return (
    <details class="formats">
      <summary aria-label={`Download ${title}`}>Download</summary>
      {formats.map((format) => (
        <button
          key={format}
          type="button"
          disabled={answer.value?.isEarly}
          onClick={() => download({ kind: "figure", index, format })}
        >
          {format.toUpperCase()}
        </button>
      ))}
    </details>
  );
}

function ChartView({ chart }: { chart: View & { kind: "chart" } }): JSX.Element {
  const [showsValues, setShowsValues] = useState(false);
  const picture = <img class="paper" src={chart.source} alt={chart.alternative} />;
  // A plain map of a field has no values.
  if (chart.values.columns.length === 0) return picture;
  return (
    <>
      <button type="button" class="chart" aria-expanded={showsValues} onClick={() => setShowsValues(!showsValues)}>
        {picture}
        <small>Press the chart to {showsValues ? "hide" : "see"} its values.</small>
      </button>
      {showsValues && <Grid table={chart.values} />}
    </>
  );
}

function addToFile(more: string): void {
  write(file.value, `${text.value.trimEnd()}\n\n${more}`);
  say("It is in the form now. “Variants” sets it beside the rest.");
}

export function PartView({ part }: { part: View }): JSX.Element | null {
  switch (part.kind) {
    case "heading":
      return <h3>{part.text}</h3>;
    case "paragraph":
      return <p class="paragraph">{part.text}</p>;
    case "smallPrint":
      return <p class="footnote">{part.text}</p>;
    case "list":
    case "steps": {
      const items = part.items.map((item, index) => <li key={index}>{item}</li>);
      return part.kind === "list" ? <ul>{items}</ul> : <ol class="steps">{items}</ol>;
    }
    case "notes":
      // The program has escaped the author's text, as it does for index.html.
      return <div class="notes" dangerouslySetInnerHTML={{ __html: part.html }} />;
    case "table":
      return (
        <div class="figure">
          <h3>{part.table.title}</h3>
          <Grid table={part.table} />
          <p class="footnote">{part.table.notes.join("\n")}</p>
          <Formats index={part.index} title={part.table.title} formats={catalogue.tableFormats} />
        </div>
      );
    case "chart":
      return (
        <div class="figure">
          <ChartView chart={part} />
          <Formats index={part.index} title={`the chart ${part.title}`} formats={catalogue.chartFormats} />
        </div>
      );
    case "page":
      return <img class="paper page" src={part.source} alt={`Page ${part.number}. “Web page” has it as text.`} />;
    case "addition":
      return (
        <button type="button" class="chief" onClick={() => addToFile(part.text)}>
          {part.label}
        </button>
      );
    // Other views show these.
    case "headline":
    case "remarks":
    case "insertion":
      return null;
  }
}
