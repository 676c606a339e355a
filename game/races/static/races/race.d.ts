// What the room socket sends, for the type check. docs/protocol.md describes each field.

export interface Rival {
  seat: number | null;
  name: string;
  bot: boolean;
  connected: boolean;
  state: "playing" | "stuck" | "won" | "finished" | null;
  cards_left: number;
  round: number | null;
  undos: number | null;
  time_ms: number | null;
}

export interface Room {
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
