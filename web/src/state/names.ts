// The names of files, and the places where one file names another.

export type FileKind = "sheet" | "scenario" | "article" | "program" | "picture";
/** By name and in order: the text of each file, or for a picture its key. */
export type Texts = Map<string, string>;

const EXTENSIONS: Record<string, FileKind> = {
  csv: "sheet",
  toml: "scenario",
  md: "article",
  anydice: "program",
  png: "picture",
  jpg: "picture",
  jpeg: "picture",
};

export function kindOf(name: string): FileKind | undefined {
  return Object.entries(EXTENSIONS).find(([extension]) => name.toLowerCase().endsWith(`.${extension}`))?.[1];
}

export function isFileName(name: string): boolean {
  return /^[^/\\]{1,200}$/.test(name) && kindOf(name) !== undefined;
}

export function isSameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

/** As it must be written between the round brackets of Markdown. */
export function asDestination(name: string): string {
  return name.replace(/[ ()<>#%]/g, (letter) => `%${letter.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Replaces each whole name in the text. `after` is the two letters before it. */
function replaceNames(text: string, names: string[], by: (name: string, after: string) => string | undefined): string {
  const spellings = new Map<string, string>();
  for (const name of names) {
    for (const spelling of [name, asDestination(name), encodeURI(name)]) spellings.set(spelling.toLowerCase(), name);
  }
  if (spellings.size === 0) return text;
  // The longest comes first, so that `my cure.toml` is not taken for `cure.toml`.
  const patterns = [...spellings.keys()]
    .sort((one, other) => other.length - one.length)
    .map((spelling) => spelling.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  const whole = new RegExp(`(?<![\\p{L}\\p{N}_-])(?:${patterns.join("|")})(?![\\p{L}\\p{N}])`, "giu");
  return text.replace(whole, (found, at: number) => {
    return by(spellings.get(found.toLowerCase()) ?? found, text.slice(Math.max(0, at - 2), at)) ?? found;
  });
}

export function namesIn(text: string, names: string[]): Set<string> {
  const found = new Set<string>();
  replaceNames(text, names, (name) => void found.add(name));
  return found;
}

/** These files, and those that they name, at any remove. */
export function withCompanions(names: string[], among: Texts): Texts {
  const found = new Set(names.filter((name) => among.has(name)));
  for (const known of found) {
    if (kindOf(known) === "picture") continue;
    for (const other of namesIn(among.get(known) ?? "", [...among.keys()])) found.add(other);
  }
  return new Map([...found].map((name) => [name, among.get(name) ?? ""]));
}

/** Renames a file, wherever the files name it too. */
export function renamed(files: Texts, old: string, now: string): Texts {
  const spelt = (name: string, after: string): string | undefined => {
    if (name !== old) return undefined;
    return after === "](" ? asDestination(now) : now;
  };
  const follow = (name: string, text: string): string =>
    kindOf(name) === "picture" ? text : replaceNames(text, [...files.keys()], spelt);
  return new Map([...files].map(([name, text]) => [name === old ? now : name, follow(name, text)]));
}

/** The name, or else the first of `name-2`, `name-3`… that is not taken. */
export function freeName(name: string, taken: string[]): string {
  for (let copy = 1; ; copy++) {
    const candidate = copy === 1 ? name : name.replace(/\.\w+$/, `-${copy}$&`);
    if (!taken.some((other) => isSameName(other, candidate))) return candidate;
  }
}
