// The `moves` of a review, for the type check. docs/protocol.md describes each field.

export interface Frame {
  move: string | null;
  text: string;
  round: number;
  columns: string[][];
  stock: number;
  playing: boolean;
}

export interface Moves {
  reachable: number[];
  turning_point: { step: number } | null;
  later_mistakes: number[];
  played: Frame[];
  better: Frame[];
}
