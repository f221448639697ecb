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

export interface CallOptions {
  /** Whether the pieces are in the map's own coordinates. */
  world?: boolean;
  /** Overrule the map's, for this call. New costs price the whole map again; `change` does not. */
  costs?: CostTable;
  /** Stops the work, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface SolveOptions extends CallOptions {
  /** The board of a problem that has none. */
  map?: LoadedMap;
  /** Moves a point from a wall to the nearest open square within this distance. */
  snap?: number;
  /** Leaves out the pieces that do not fit, or are cut off. */
  skipUnreachable?: boolean;
  /** Ends each piece on a square of its own, round the meeting square. */
  spread?: boolean;
  /** Also list this many of the best squares. */
  best?: number;
  /** How far apart those squares, or the places of a spread, must be, in x or in y. */
  apart?: number;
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
  /** On a map with coordinates of its own, each route's corners in them. */
  paths?: [x: number, y: number][][];
  unit?: string;
  skipped?: { pieces: number; weight: number };
  /** Who carries the passenger, after how many moves of its own. */
  ride?: { carrier: number; after: number };
  best?: Meeting[];
  /** With the option `spread`: the square on which each route ends, and the cost of getting there. */
  places?: Square[];
  spread?: number;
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

/** Is `solve` for meeting on one square, such as the one that a player has clicked. */
export function planTo(problem: Problem, square: Piece["at"], options?: SolveOptions): Promise<Solved | Impossible>;

/** What one search found, at speed 1. The square [x, y] has the index (y - top) × width + x - left. */
export interface Field {
  /** The rectangle that the arrays cover. For a flow field it is the whole map. */
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  /** Infinity where the search did not reach. */
  readonly costs: Float64Array;
  /** The index of the next square: on to a goal, or for `reach` back to the piece. It is -1 if there is none. */
  readonly next: Int32Array;
  /** These read the arrays, for any square. */
  costAt(square: readonly number[]): number;
  nextFrom(square: readonly number[]): Square | null;
}

export interface SquareInfo {
  square: Square;
  /** Its centre in the map's own coordinates, which are the squares' if it has none. */
  world: [x: number, y: number];
  terrain: string;
  /** For the default class, and for each class. */
  cost: Cost;
  costs: Record<string, Cost>;
}

export type FileContent = string | ArrayBuffer | ArrayBufferView | Blob;

export interface MapOptions extends Rules {
  /** The kind of pieces that name none. */
  kind?: string;
  /** A square that costs more is a wall. */
  maxCost?: number;
  /** The Tiled layer or class whose objects are pieces, so that their own shapes are no walls. */
  objects?: string;
  /** Thickens the walls by this much, in the map's units: R, or "CLASS:R". */
  radius?: number | string | readonly (number | string)[];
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

  /** Gives squares, for all later calls, one of the map's terrains, a cost, or a cost for each class. */
  change(squares: Iterable<readonly number[]>, to: string | Cost | Record<string, Cost>): Promise<void>;
  /** The squares that a piece can get to for a cost of `budget` or less, before its speed: its movement range. */
  reach(piece: Piece, budget: number, options?: CallOptions): Promise<Field>;
  /** The cost from every square to the nearest goal, and the next step. */
  flowTo(goals: readonly Piece["at"][], options?: CallOptions & Pick<Piece, "kind" | "class">): Promise<Field>;
  /** Describes a square, or gives null off the map. */
  at(square: readonly number[]): Promise<SquareInfo | null>;
  /** Is `at` for the square that holds a point in the map's own coordinates. */
  atWorld(point: readonly number[]): Promise<SquareInfo | null>;
  /** The objects of a Tiled map that are in that layer, or of that class. */
  pieces(objects: string): Promise<(Piece & { at: Square })[]>;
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
