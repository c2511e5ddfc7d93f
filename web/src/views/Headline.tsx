// The answer in a sentence, and how far it can be trusted. It is always in view.

import type { JSX } from "preact";
import { answer, isCurrent, mistake, notices, tryAgain, work } from "../state/answer";
import { making } from "../state/downloads";
import { go, lacksAFile, pane } from "../state/place";
import { NoticeWords } from "./Words";

function statusInWords(): string {
  const [now, shown] = [work.value, answer.value];
  const stale = shown && !isCurrent.value ? " The figures are out of date." : "";
  if (making.value) return "Making the file…";
  if (isCurrent.value && shown?.isEarly)
    return now ? "Early estimates. Sharpening…" : "Stopped. These are early estimates.";
  if (now) return `Working…${stale}`;
  if (isCurrent.value) return "Up to date.";
  return mistake.value ? `Waiting for a mistake to be mended.${stale}` : `Stopped.${stale}`;
}

function Status(): JSX.Element {
  const words = statusInWords();
  const running = making.value ?? work.value;
  const warnings = mistake.value ? 0 : notices.value.length;
  return (
    <div class="progress">
      <span class="status" role="status">
        {words}
      </span>
      {warnings > 0 && (
        <button type="button" class="link warning" onClick={() => pane.value !== "text" && go({ pane: "answer" })}>
          {warnings === 1 ? "1 warning" : `${warnings} warnings`}
        </button>
      )}
      {running && <progress aria-label="Progress" max={100} value={running.percent} />}
      {(running || words.startsWith("Stopped")) && (
        <button type="button" class="link" onClick={running ? () => running.control.abort() : tryAgain}>
          {running ? "Stop" : "Run again"}
        </button>
      )}
    </div>
  );
}

export function Headline(): JSX.Element | null {
  const sentence = answer.value?.parts.find((part) => part.kind === "headline")?.text;
  if (lacksAFile.value) return null;
  return (
    <div class="headline">
      {mistake.value ? (
        <p class="mistake">
          <NoticeWords notice={mistake.value} />
        </p>
      ) : (
        sentence && <p class={isCurrent.value ? "sentence" : "stale"}>{sentence}</p>
      )}
      <Status />
    </div>
  );
}
