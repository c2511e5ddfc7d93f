// The JSON that src/page/ sends and takes.

export type Span = { from: number; to: number };
export type Choice = { value: string; label: string };
export type Notice = { isWarning: boolean; cause: string; remedy: string; source: string | null; span: Span | null };

export type Subject = "scenario" | "article" | "nothing";
export type Question = { id: string; role: string; name: string; about: string; subject: Subject };
export type Catalogue = {
  questions: [Question, ...Question[]];
  starters: { name: string; title: string; credit: string; text: string }[];
  firstExample: string;
  tableFormats: string[];
  chartFormats: string[];
};

export type Path = (string | number)[];
export type ValueStyle = "single" | "list" | "table";
export type Edit =
  | { kind: "set"; path: Path; text: string; style: ValueStyle }
  | { kind: "remove"; path: Path }
  | { kind: "append"; path: Path; name: string | null; copies: boolean };

export type Field = {
  kind: "field";
  name: string;
  label: string;
  help: string;
  path: Path;
  style: ValueStyle;
  input: "text" | "number" | "lines" | "menu" | "measures" | "axes";
  options: Choice[];
  value: string | null;
  placeholder: string;
  span: Span | null;
  readAs: string | null;
  isRemovable: boolean;
  isRange: boolean;
  rangeEdits: Edit[];
};
export type Action =
  | { kind: "button"; label: string; edits: Edit[] }
  | { kind: "menu"; label: string; options: { label: string; readAs: string | null; edits: Edit[] }[] }
  | { kind: "naming"; label: string; path: Path; value: string; style: ValueStyle };
export type Group = {
  label: string;
  help: string;
  path: Path;
  items: Item[];
  actions: Action[];
  readAs: string | null;
  isRemovable: boolean;
  startsFolded: boolean;
};
export type Item = Field | (Group & { kind: "group" });
export type Form = { system: string; credit: string; groups: Group[] };
export type Hints = { keysRead: string[]; isWhole: boolean; measures: Choice[]; axes: Choice[] };

export type Control = {
  label: string;
  help: string;
  kind: "text" | "lines" | "menu" | "switch" | "heading";
  value: string;
  options: Choice[];
};
export type Table = {
  title: string;
  stubs: string[];
  whole: { spans: [text: string, columns: number][][] };
  columns: string[];
  is_wordy: boolean;
  rows: [labels: { text: string; is_repeated: boolean }[], entries: string[]][];
  notes: string[];
};
export type Part =
  | { kind: "heading" | "paragraph" | "smallPrint"; text: string }
  | { kind: "list" | "steps"; items: string[] }
  | { kind: "notes"; html: string }
  | { kind: "table"; index: number; table: Table }
  | { kind: "chart"; index: number; title: string; source: string; alternative: string }
  | { kind: "page"; number: number; source: string }
  | { kind: "addition"; label: string; text: string }
  | { kind: "insertions"; items: { label: string; text: string }[] };

export type Ink = "colour" | "mono";
export type CsvStyle = "plain" | "excel" | "semicolon";
export type Download = { kind: "figure"; index: number; format: string } | { kind: "offer"; label: string };
export type Request = {
  question: string;
  file: string;
  inputs: Record<string, string>;
  chartWidth: number;
  ink: Ink;
  csvStyle: CsvStyle;
  earlyTrials?: number;
  share?: { index: number; count: number };
  download?: Download;
};

export type Answer = {
  kind: "answer";
  parts: Part[];
  offers: string[];
  notices: Notice[];
  isEarly: boolean;
  nextTrials: number | null;
};
export type Refusal = { kind: "refusal"; notices: Notice[] };
export type Interim =
  (Hints & { kind: "hints" }) | { kind: "controls"; controls: Control[] } | { kind: "progress"; percent: number };
export type Ending = Answer | Refusal | { kind: "share"; run: string } | { kind: "file"; name: string };
