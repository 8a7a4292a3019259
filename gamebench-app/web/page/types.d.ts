// What the session sends and takes. Its side is src/page and src/session/command.rs in gamebench-session.

export type Player = 0 | 1;
export type Surface = "squares" | "chequered" | "hexagons" | "intersections" | "slots" | "pits";
export type Place = { x: number; y: number };
export type Options = Record<string, string>;

export interface Kind {
  name: string;
  /** An SVG path within 100 by 100. */
  shape: string;
}

export interface Cell {
  piece?: Player;
  kind?: Kind;
  label?: string;
  action?: string;
  legal?: true;
  chosen?: true;
  hinted?: true;
  last?: true;
  winning?: true;
  pending?: true;
  blocked?: true;
  star?: true;
  dead?: true;
  captured?: Player;
  territory?: Player;
  forbidden?: string;
}

export interface Grid {
  surface: Surface;
  rows: Cell[][];
  columnLabels: string[];
  rowLabels: string[];
  /** Who has the top and the bottom edge. */
  edges: Player | null;
  stores: [number, number] | null;
}

export interface Turn {
  text: string;
  player?: Player;
  seconds?: number;
  forks?: true;
  commented?: true;
  mistake?: { better: string; advice: string };
}

export interface Branch {
  node: number;
  text: string;
  followed: boolean;
}

export interface Analysis {
  effort: string;
  lines: { verdict: string; moves: string[] }[];
}

export interface Case {
  name: string;
  rightMoves: string[];
  attempt: { solved: boolean; played: string | null; seconds: number } | null;
}

export interface Suite {
  cases: Case[];
  current: number | null;
  running: boolean;
}

export interface View {
  revision: number;
  /** Differs whenever another position has been shown. */
  visit: number;
  game: string;
  rules: string | null;
  settings: Options;
  names: [string, string];
  grid: Grid | null;
  text: string | null;
  /** Custom properties for the style sheets, without their dashes. */
  colours: Record<string, string>;
  counts: [string[], string[]];
  dice: number[];
  /** The moves that the cells chosen leave open, such as the promotions of a pawn. */
  choices: { move: string; kind: Kind | null }[];
  status: string;
  detail: string | null;
  next: Player | null;
  otherMoves: string[];
  seats: [string, string];
  seconds: number;
  history: Turn[];
  alternatives: Branch[];
  continuations: Branch[];
  whereabouts: string | null;
  reviewing: boolean;
  inVariation: boolean;
  /** The names that the record gives. */
  players: [string | null, string | null];
  facts: [string, string][];
  comment: string | null;
  /** Which game of its record this is, and how many that holds. */
  part: [number, number];
  review: string | null;
  seekingMistakes: boolean;
  resigner: Player | null;
  cursor: number;
  end: number;
  /** What the first player can expect, from 0 to 1, in each position up to `end`. */
  graph: (number | null)[];
  thinking: boolean;
  waiting: boolean;
  counting: boolean;
  canPlay: boolean;
  canUndo: boolean;
  canRedo: boolean;
  analysing: boolean;
  analysis: Analysis | null;
  hinting: boolean;
  suite: Suite | null;
}

export interface GameInfo {
  name: string;
  about: string;
  chosen: Options;
}

export interface Field {
  name: string;
  about: string;
  choices: string[];
  value: string | null;
  usual: string | null;
}

export interface Preview {
  fields: Field[];
  names: [string, string];
  rules: string | null;
}

export interface EarlierGame {
  id: number;
  summary: { game: string; players: [string, string]; moves: number; status: string; changed: number };
}

export interface Menu {
  games: GameInfo[];
  seats: string[];
  seconds: number[];
}

export type Command =
  | "undo"
  | "redo"
  | "hint"
  | "resign"
  | "resume"
  | "pause"
  | "continue"
  | "rematch"
  | "closeSuite"
  | "swapSides"
  | "nextVariation"
  | "mainLine"
  | "promote"
  | { step: number }
  | { follow: number }
  | { showPart: number }
  | { findMistakes: boolean }
  | { reopen: number }
  | { forget: number }
  | { stepCase: number }
  | { play: string }
  | { choose: string }
  | { goTo: number }
  | { analyse: boolean }
  | { seats: [string, string] }
  | { seconds: number }
  | { showCase: number }
  | { runSuite: boolean }
  | { newGame: { game: string; options: Options; seats: [string, string] } };
