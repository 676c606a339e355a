// What the event socket sends, for the type check. docs/protocol.md describes each field.

import type { Named, Show } from "../races/race.js";

export interface Standing extends Named {
  rank: number;
  player: number;
  points: number;
}

export interface Event extends Show {
  id: string;
  title: string;
  has_default_title: boolean;
  phase: "upcoming" | "off" | "playing" | "break" | "finished" | "missed" | "empty";
  starts_at: string;
  level: string;
  rules: string;
  round_seconds: number;
  deals: number;
  deal: number;
  present: number;
  next_deal_in_ms: number | null;
  standings: Standing[];
}
