// What the room socket sends, for the type check. docs/protocol.md describes each field.

export interface Named {
  name: string;
  bot_kind: "novice" | "casual" | "expert" | null;
  bot_number?: number | null;
}

/** What a player did in a round. `text` is the same for all who did the same. */
export interface Choice {
  text: string;
  moved?: string[] | null;
  discards?: number | null;
}

export interface Rival extends Named {
  seat: number | null;
  bot: boolean;
  connected: boolean;
  state: "playing" | "stuck" | "won" | "finished" | null;
  cards_left: number;
  round: number | null;
  undos: number | null;
  time_ms: number | null;
}

export interface Leader extends Named {
  racer: number;
  bot: boolean;
  place: number;
  cards_left: number;
  thought_ms: number;
}

export interface Recap {
  round: number;
  players: number;
  choices: (Choice & { players: number })[];
  leaders_table: string[][];
}

/** What a room's or an event's message says of its showdown. */
export interface Show {
  showdown: {
    round: number;
    status: "coming" | "open" | "closed" | "over";
    round_seconds: number;
    ready: number | null;
    awaited: number | null;
    players: number;
    recap: Recap | null;
    leaders: Leader[];
  } | null;
  opens_in_ms?: number | null;
  closes_in_ms?: number | null;
}

export interface Room extends Show {
  format: string;
  round_seconds: number;
  id: string;
  phase: "lobby" | "countdown" | "running" | "finished";
  level: string;
  rules: string;
  number: number;
  settled: boolean;
  fills_in_ms: number | null;
  starts_in_ms: number | null;
  ends_in_ms: number | null;
  members: { seat: number }[];
  racers: Rival[];
}
