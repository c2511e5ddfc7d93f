import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { runErrand } from "../engine/crew";
import type { Ending } from "../engine/news";
import { summaryOf } from "../engine/wasm";
import type { Control, Request } from "../protocol";
import { FIRST_TRIALS, supplies } from "../state/answer";
import { complain } from "../state/messages";
import { asDestination } from "../state/names";
import { files, namesOf, scenario } from "../state/place";
import { Controls } from "./Controls";
import { Dialog } from "./Dialog";
import { editor, insertAtCursor } from "./editor";
import { NoticeBox } from "./Words";

/** Writes an article's references, so that no author has to learn them. */
export function InsertDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [inputs, setInputs] = useState<Record<string, string>>({ scenario: scenario.value });
  const [controls, setControls] = useState<Control[]>([]);
  const [reply, setReply] = useState<{ inputs: typeof inputs; ending: Ending } | null>(null);
  useEffect(() => {
    if (!inputs.scenario) return;
    const control = new AbortController();
    const looks = { chartWidth: 0, ink: "colour", csvStyle: "plain", earlyTrials: FIRST_TRIALS } as const;
    const request: Request = { question: "insert", file: inputs.scenario ?? "", inputs, ...looks };
    runErrand({ request, files: supplies.peek(), runs: new Map() }, control.signal, (news) => {
      if (news.kind === "controls") setControls(news.controls);
    }).then(
      ({ ending }) => setReply({ inputs, ending }),
      (error: Error) => control.signal.aborted || complain(`The scenario could not be read (${error.message}).`),
    );
    return () => control.abort();
  }, [inputs]);

  const options = namesOf("scenario").map((value) => ({
    value,
    label: `${summaryOf(files.value.get(value) ?? "").title} (${value})`,
  }));
  const source: Control = {
    id: "scenario",
    label: "Scenario",
    help: "",
    kind: "menu",
    value: inputs.scenario ?? "",
    options,
  };
  const parts = reply?.ending.kind === "answer" ? reply.ending.parts : [];
  const items = [
    ...parts.filter((part) => part.kind === "insertion"),
    ...namesOf("program").flatMap((name) =>
      ["table", "chart"].map((kind) => ({
        label: `The ${kind} of ${name}`,
        text: `\n\n![](${asDestination(name)}#${kind})\n\n`,
      })),
    ),
    ...namesOf("picture").map((name) => ({
      label: `The picture ${name}`,
      text: `\n\n![](${asDestination(name)})\n\n`,
    })),
  ];
  const insert = (text: string): void => {
    insertAtCursor(text);
    onClose();
    setTimeout(() => editor.focus());
  };
  return (
    <Dialog title="Insert" onClose={onClose}>
      {!inputs.scenario && <p>Numbers and figures come from the scenarios of this work. Add one under Files.</p>}
      <Controls
        controls={inputs.scenario ? [source, ...controls] : []}
        inputs={inputs}
        onChange={(changes) => setInputs({ ...inputs, ...changes })}
      />
      {reply?.ending.kind === "refusal" && reply.ending.notices[0] && <NoticeBox notice={reply.ending.notices[0]} />}
      <ul class="cards rows">
        {items.map(({ label, text }) => (
          <li key={text}>
            <button
              type="button"
              class="card"
              disabled={!!inputs.scenario && reply?.inputs !== inputs}
              onClick={() => insert(text)}
            >
              {label}
            </button>
          </li>
        ))}
      </ul>
      <p class="help">
        Give a figure a caption between its square brackets. In the text, # starts a heading, - starts an item of a
        list, and *stars* give italics, or bold when doubled.
      </p>
    </Dialog>
  );
}
