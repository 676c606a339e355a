// What the server sends, for the type check. docs/protocol.md describes each field.

export interface State {
  type: "state";
  version: number;
  columns: string[][];
  stock: number;
  cards_left: number;
  status: "waiting" | "playing" | "stuck" | "won" | "closed";
  legal: string[];
  last: string | null;
  auto: { move: string; card: string }[];
  discard: string | null;
  gone: string[];
  undos: number;
  peeked: boolean;
  ended_version: number | null;
  best: { cards_left: number; at_ms: number } | null;
  at_ms: number;
  clock_ms: number;
  /** Only in a showdown. */
  round?: {
    number: number;
    open: boolean;
    ready: boolean;
    closes_in_ms: number | null;
    place: number | null;
    choice: string | null;
  };
  /** Only in a puzzle. */
  puzzle?: {
    stock: string[] | null;
    verdict: "solved" | "missed" | null;
    outcome: "solved" | "missed" | "helped" | null;
    saw_solution: boolean;
    rating: number | null;
    change: number | null;
    themes: string[] | null;
    difficulty: number | null;
    run: { solved: number; ended: boolean; best: number } | null;
  };
}

/** Which card takes which, and which may move: a 0 or 1 for each card, by suit and then rank. */
export interface RuleTables {
  suits: string;
  ranks: string;
  takes: string[];
  moves: string;
}

/** A state's cards, or the page's forecast of them. */
export interface Table extends Pick<State, "columns" | "stock" | "discard" | "cards_left"> {
  /** Null when only the server can say what comes next. */
  legal: string[] | null;
  before: Table | null;
  /** Only in a showdown, where Deal means "ready". */
  ready?: boolean;
}

export interface Outcome {
  status: "unranked" | "none" | "verifying" | "verified" | "rejected" | "held" | "disqualified";
  version: number | null;
  reason: string;
  best: {
    rank: number | null;
    name: string;
    cards_left: number;
    time_ms: number;
    peeked: boolean;
  } | null;
  players: number;
  streak: number;
}

/** Only a daily's expert, and some links, have a time. */
export interface Mark {
  cards_left: number;
  time_ms: number | null;
}

export interface Summary {
  accuracy: number | null;
  points: number | null;
  personal_best: boolean;
  helped: boolean;
  expert: Mark;
  to_beat: Mark | null;
}

export interface Hint {
  move: string;
  reason: string;
}

export interface Outlook {
  can_win: boolean;
  cards_left: number;
  undos_to_win: number | null;
}

export type Message =
  State | ({ type: "result" } & Outcome) | { type: "error"; code: string; message: string };
