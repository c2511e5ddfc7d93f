import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { summaryOf } from "../engine/wasm";
import type { CsvStyle, Offer } from "../protocol";
import { answer, chartWidth, controls, isCurrent, matter, notices } from "../state/answer";
import { burstOfTyping } from "../state/changes";
import { download } from "../state/downloads";
import { bring } from "../state/files";
import { lacksAFile, question, text } from "../state/place";
import { csvStyle, ink, inputs, setInputs, setLooks } from "../state/settings";
import { newArticle } from "../state/shipped";
import { AtTheTable } from "./AtTheTable";
import { Controls } from "./Controls";
import { areFilesOpen, showFile } from "./FilesDialog";
import { PartView } from "./Parts";
import { NoticeBox } from "./Words";

const POINTS_A_PIXEL = 0.7;

function Downloads({ offers, isEarly }: { offers: Offer[]; isEarly: boolean }): JSX.Element | null {
  if (offers.length === 0) return null;
  return (
    <div class="downloads">
      {offers.map(({ label, download: wanted }) => (
        <button key={label} type="button" disabled={isEarly} onClick={() => download(wanted)}>
          <span aria-hidden="true">↓</span> {label}
        </button>
      ))}
      <label class="switch">
        <input
          type="checkbox"
          checked={ink.value === "mono"}
          onChange={(event) => setLooks({ ink: event.currentTarget.checked ? "mono" : "colour" })}
        />
        Black and white
      </label>
    </div>
  );
}

function CsvLooks(): JSX.Element {
  return (
    <label class="switch looks">
      CSV files for
      <select
        value={csvStyle.value}
        onChange={(event) => setLooks({ csvStyle: event.currentTarget.value as CsvStyle })}
      >
        <option value="plain">programs</option>
        <option value="excel">Excel in English</option>
        <option value="semicolon">decimal commas</option>
      </select>
    </label>
  );
}

function Lack(): JSX.Element {
  const isOfArticle = question.value.subject === "article";
  const mend = (): void => {
    if (isOfArticle) showFile(bring(newArticle.files()));
    else areFilesOpen.value = true;
  };
  return (
    <>
      <p>This work has no {question.value.subject} yet.</p>
      <button type="button" class="chief" onClick={mend}>
        {isOfArticle ? "Start an article" : "Add a scenario"}
      </button>
    </>
  );
}

function Answer(): JSX.Element {
  const { id, subject, name, about } = question.value;
  const shown = answer.value;
  const title = subject === "scenario" ? summaryOf(text.value).title : "";
  const downloads = shown && <Downloads offers={shown.offers} isEarly={shown.isEarly || !isCurrent.value} />;
  return (
    <>
      {id !== "table" && <h2>{title || name}</h2>}
      {about && <p class="about">{about}</p>}
      <Controls
        key={matter.value}
        controls={controls.value}
        inputs={inputs.value}
        onChange={(changes) => setInputs(changes, burstOfTyping(Object.keys(changes).join()))}
      />
      <div aria-live="polite">
        {notices.value.map((notice, index) => (
          <NoticeBox key={index} notice={notice} />
        ))}
      </div>
      {id === "table" && <AtTheTable />}
      {downloads}
      {shown && (
        <div class="parts" inert={!isCurrent.value}>
          {shown.parts.map((part, index) => (
            <PartView key={index} part={part} />
          ))}
        </div>
      )}
      {shown?.parts.some(({ kind }) => kind === "table") && <CsvLooks />}
    </>
  );
}

export function AnswerPane(): JSX.Element {
  const column = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const measure = (): void => {
      const points = Math.max(230, Math.min(440, Math.round((column.current?.clientWidth ?? 0) * POINTS_A_PIXEL)));
      // A small change is not worth asking everything again.
      if (Math.abs(points - chartWidth.peek()) > 60) chartWidth.value = points;
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(column.current as HTMLElement);
    return () => observer.disconnect();
  }, []);
  useSignalEffect(() => {
    if (matter.value) column.current?.parentElement?.scrollTo(0, 0);
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="pane answer" aria-label="Answer" tabIndex={0}>
      <div class="column" ref={column}>
        {lacksAFile.value ? <Lack /> : <Answer />}
      </div>
    </section>
  );
}
