// The kinds of news that a worker posts.

import type { News } from "../protocol";

type Of<Kind extends News["kind"]> = Extract<News, { kind: Kind }>;

export type Interim = Of<"hints" | "controls" | "turn" | "progress">;
export type Answer = Of<"answer">;
export type Ending = Of<"answer" | "refusal" | "file" | "idle">;
