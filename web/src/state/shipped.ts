// What new work starts from.

import { catalogue, summaryOf } from "../engine/wasm";
import { kindOf, type Texts, withCompanions } from "./names";

const sources = import.meta.glob<string>("../../../scenarios/*", { query: "?raw", import: "default", eager: true });
export const shipped: Texts = new Map(Object.entries(sources).map(([path, text]) => [path.replace(/.*\//, ""), text]));

/** The first of its files is the one to show. */
export type Source = { id: string; title: string; about: string; files: () => Texts };

export function titleOf(name: string, text: string): string {
  if (kindOf(name) === "article") return text.match(/^#+ (.*)/m)?.[1] ?? name;
  return (kindOf(name) === "scenario" && summaryOf(text).title) || name;
}

function ofOneFile(id: string, title: string, about: string, name: string, text: string): Source {
  return { id, title, about, files: () => new Map([[name, text]]) };
}

const NEW_ARTICLE = "# My article\n\nWrite here. Press *Insert* for a number, a table or a chart from a scenario.\n\n";
export const newArticle = ofOneFile("article", "An article", "For a zine", "article.md", NEW_ARTICLE);
export const newSheet = ofOneFile("sheet", "A spreadsheet", "", "sheet.csv", "name\n");

export const newProgram = ofOneFile("program", "An AnyDice program", "", "dice.anydice", "output 3d6\n");

export const starters: Source[] = [
  ...catalogue.starters.map(({ name, title, credit, text }) => ofOneFile(name, title, credit, `${name}.toml`, text)),
  newArticle,
];

/** Each scenario and article among some files, with those that it names. */
export function sourcesIn(files: Texts): Source[] {
  const shown = [...files].filter(([name]) => kindOf(name) === "scenario" || kindOf(name) === "article");
  return shown.map(([name, text]) => ({
    id: name,
    title: titleOf(name, text),
    about: kindOf(name) === "article" ? "An article" : summaryOf(text).system,
    files: () => withCompanions([name], files),
  }));
}

export const examples = sourcesIn(shipped);
