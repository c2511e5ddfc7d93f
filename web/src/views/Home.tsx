// The opening screen.

import type { ComponentChildren, JSX } from "preact";
import { catalogue } from "../engine/wasm";
import type { Opening } from "../protocol";
import { saveAll, savePiece } from "../state/disk";
import { add, filesOf, KEYS, keyOf, nameOf, ofFiles, ownIds, remove } from "../state/pieces";
import { goToPiece, questions, spotOf } from "../state/place";
import { examples, type Source, starters } from "../state/shipped";
import { store } from "../state/storage";
import { FilePicker, Glyph, Remove, Rename } from "./buttons";
import { Licences } from "./Licences";

type CardProps = { title: string; about: string; onOpen: () => void; children?: ComponentChildren };

function Card({ title, about, onOpen, children }: CardProps): JSX.Element {
  return (
    <li>
      <button type="button" class="card" onClick={onOpen}>
        <strong>{title}</strong> <small>{about}</small>
      </button>
      {children}
    </li>
  );
}

function start({ title, files }: Source, question?: string): void {
  const all = files();
  const spot = { ...spotOf([...all.keys()][0] ?? ""), ...(question ? { question } : {}) };
  // On a phone the headline is in view above the form, which is what a newcomer needs next.
  const pane = spot.question === "odds" || spot.question === "article" ? "form" : "answer";
  goToPiece(add(ofFiles(title, all), "shipped"), { ...spot, pane });
}

function startOn({ source, question }: Opening): void {
  const title = questions.find(({ id }) => id === question)?.name ?? "";
  const bare: Source = { id: "", title, about: "", files: () => new Map() };
  start([...examples, ...starters].find(({ id }) => id === source) ?? bare, question);
}

function OwnWork(): JSX.Element {
  const discard = (id: string): void => {
    if (confirm(`Delete “${nameOf(id)}” and all its files from this browser? This cannot be undone.`)) remove(id);
  };
  return (
    <ul class="cards rows own">
      {ownIds.value.map((id) => (
        <Card key={id} title={nameOf(id)} about={[...filesOf(id).keys()].join(", ")} onOpen={() => goToPiece(id)}>
          <Rename name={nameOf(id)} onRename={(now) => store(keyOf(id, KEYS.name), now)} />
          <Glyph glyph="Save" label={`Save ${nameOf(id)}`} onPress={() => savePiece(id)} />
          <Remove what={nameOf(id)} onPress={() => discard(id)} />
        </Card>
      ))}
    </ul>
  );
}

function Sources({ title, sources }: { title: string; sources: Source[] }): JSX.Element {
  return (
    <details>
      <summary>{title}</summary>
      <ul class="cards sources">
        {sources.map((source) => (
          <Card key={source.id} title={source.title} about={source.about} onOpen={() => start(source)} />
        ))}
      </ul>
    </details>
  );
}

export function Home(): JSX.Element {
  const hasWork = ownIds.value.length > 0;
  return (
    <main class="home">
      <div class="column">
        <h1>spellodds</h1>
        <p>The odds of spells, fights and dice in tabletop games. It works offline, and sends nothing anywhere.</p>
        {hasWork && <h2>Your work</h2>}
        {hasWork && <OwnWork />}
        <h2>What do you want to know?</h2>
        <ul class="cards openings">
          {catalogue.openings.map((opening) => (
            <Card key={opening.label} title={opening.label} about={opening.about} onOpen={() => startOn(opening)} />
          ))}
        </ul>
        <Sources title="Start from a rule system" sources={starters} />
        <Sources title="Examples" sources={examples} />
        <p class="actions">
          <FilePicker label="Open files or a saved zip" where="where they belong" />
          {hasWork && (
            <button type="button" onClick={saveAll}>
              Save all work as a zip
            </button>
          )}
        </p>
        <p class="help">
          Your work is kept in this browser only, so save it now and then. Safari clears it after seven days without a
          visit, unless the page is on your home screen.
          {location.protocol === "file:" &&
            " Firefox keeps it for this one copy of the file: to take it to a newer copy, save all here and open the zip there."}
        </p>
        <Licences />
      </div>
    </main>
  );
}
