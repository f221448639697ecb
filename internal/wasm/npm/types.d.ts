/** From 0 at the top left. */
export type Square = [x: number, y: number];

export type Objective = "total" | "makespan" | "makespan,total" | "total,makespan" | "coverage";

export type Cost = number | "wall";

/** By terrain: one cost, or one for each class of piece, with "default" for the rest. */
export type CostTable = Record<string, Cost | Record<string, Cost>>;

export interface Piece {
  /** A square, or its name as in chess. With the option `world`, a point in the map's coordinates. */
  at: readonly number[] | string;
  /** Such as "knight", "king", "leaper-2-3" or "knight+bishop". */
  kind?: string;
  speed?: number;
  class?: string;
  weight?: number;
  passenger?: boolean;
  name?: string;
}

/** What a problem and a map may both say about terrain. */
export interface Rules {
  costs?: CostTable;
  diagonal?: number | "sqrt2";
  charge?: "entered" | "mean";
  decimals?: number;
  layout?: "square" | "odd-r" | "even-r" | "odd-q" | "even-q";
}

/** A site or a candidate: where it is, and perhaps its name. */
export type Place = Piece["at"] | { at: Piece["at"]; name?: string };

/** The question of several sites. Each piece goes to the one that costs it least. */
export interface Siting {
  /** How many new sites to choose, on the squares of `meetAt` if there are any. The default is 1. */
  sites?: number;
  existing?: readonly Place[];
  /** The weight within this cost of a site is reported. The objective "coverage" leaves the least beyond it. */
  within?: number;
  /** The search stops once it is proved to be within this percentage of the best. The default is 0.1. */
  gap?: number;
  /** It also stops after this long, such as "2s". */
  for?: string;
}

/** The JSON format. The board is `width` and `height`, or `rows`, or the option `map`. */
export interface Problem extends Rules, Siting {
  width?: number;
  height?: number;
  /** A character a square, or an array of terrains a row. */
  rows?: readonly (string | readonly (string | number)[])[];
  /** The size of a square, which multiplies every cost. */
  scale?: number;
  pieces: readonly Piece[];
  objective?: Objective;
  cornerCutting?: boolean;
  turns?: boolean;
  meetAt?: readonly Place[];
}

export interface SolveOptions {
  /** The board of a problem that has none. */
  map?: LoadedMap;
  /** Whether the pieces are in the map's own coordinates. */
  world?: boolean;
  /** Also list this many of the best squares. */
  best?: number;
  /** How far apart those must be, in x or in y. */
  apart?: number;
  /** Stops the work, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Meeting {
  cost: number;
  /** The cost by the second of two objectives. */
  then?: number;
  /** Absent, like `square`, if there are no pieces. */
  meet?: Square;
  square?: string;
  /** The centre of that square, on a map with coordinates of its own. */
  world?: [x: number, y: number];
  /** The candidate's, if it has one. */
  name?: string;
}

/** These take the place of `meet` for a problem with `existing`, `within`, or `sites` other than 1. */
export interface Placement {
  /** Proved: no sites cost less. */
  bound: number;
  /** The cost over the weight. */
  mean: number;
  /** The weight that is within that cost of a site. */
  within: number;
  /** The existing ones, and then the new, each with the weight and the cost of its pieces. */
  sites: (Meeting & { meet: Square; existing: boolean; weight: number })[];
  /** For each piece an index of `sites`, or -1 if it reaches none. */
  site: number[];
}

export interface Solved extends Meeting, Partial<Placement> {
  case: 1;
  objective: Objective;
  feasible: true;
  /** For each piece its moves, and for each move the squares on which its jumps land. */
  routes: Square[][][];
  /** Who carries the passenger, after how many moves of its own. */
  ride?: { carrier: number; after: number };
  best?: Meeting[];
}

export interface Impossible {
  case: 1;
  objective: Objective;
  feasible: false;
  reason: string;
}

/**
 * Gives what `muster solve --plan` prints. Text may be in any of the command's
 * formats, and must hold one case. Bad input rejects with a MusterError.
 */
export function solve(problem: Problem | string, options?: SolveOptions): Promise<Solved | Impossible>;

export type FileContent = string | ArrayBuffer | ArrayBufferView | Blob;

export interface MapOptions extends Rules {
  /** The kind of pieces that name none. */
  kind?: string;
  /** A square that costs more is a wall. */
  maxCost?: number;
  /** Thickens the walls by this much, in the map's units. */
  radius?: number;
  /** The Tiled property that holds a tile's cost: "NAME" or "CLASS:NAME". */
  costProperty?: string | readonly string[];
}

/** A map that has been read and priced. Its memory is freed with this object. */
export interface LoadedMap {
  readonly width: number;
  readonly height: number;
  readonly classes: readonly string[];
  /** What was assumed or skipped in reading it. */
  readonly notes: readonly string[];
}

/** Reads a map: one file's content, or by name a map and the files that it refers to. */
export function loadMap(files: FileContent | Record<string, FileContent>, options?: MapOptions): Promise<LoadedMap>;

export interface Fault {
  /** The place in a problem given as an object, such as "pieces[1].at". */
  path?: string;
  /** The place in a text. */
  file?: string;
  line?: number;
  column?: number;
  /** The text at fault with a caret, and any hint. */
  detail?: string;
  /** A file that the map refers to, and that was not given. */
  missing?: string;
  /** The terrains that need a cost. */
  unpriced?: { name: string; squares: number }[];
}

export interface MusterError extends Fault {}
export class MusterError extends Error {
  private constructor();
}
