/** What the server sends, and the calls that ask for it. Its side is `crates/cardc-studio`. */

/** A card's fields, by key. */
export type Values = Record<string, string>;

/** Counted in bytes of UTF-8. */
export interface Bytes {
  start: number;
  end: number;
}

export interface Fix {
  title: string;
  range: Bytes;
  replacement: string;
}

export interface Problem {
  code: string;
  severity: "error" | "warning";
  message: string;
  help: string | null;
  card: string | null;
  /** The key of the field in which `range` and `fixes` lie. Without one, `place` names a line of a file. */
  field: string | null;
  range: Bytes;
  fixes: Fix[];
  place: string | null;
}

export interface Field {
  key: string;
  label: string;
  kind: "line" | "word" | "list" | "number" | "text" | "extra";
  choices: string[];
}

export interface Facets {
  sides: string[];
  card_type: string;
  cost: number | null;
}

export interface SavedCard {
  set: string;
  values: Values;
  facets: Facets | null;
  problems: Problem[];
}

export interface SetFile {
  name: string;
  /** Why it is read-only. */
  obstacle: string | null;
  fields: Field[];
  cards: SavedCard[];
}

export interface CardSet {
  revision: string;
  game: "swtcg" | "swu";
  game_title: string;
  is_example: boolean;
  files: SetFile[];
  /** Those that belong to no card of the list. */
  problems: Problem[];
  decks: { name: string; known_by: string | null }[];
  bots: string[];
  default_bot: string;
}

export interface Draft {
  file: string;
  /** An index into the file's cards, or null for a new card. */
  card: number | null;
  changes: Values;
}

export interface Term {
  range: Bytes;
  sort: string;
}

export interface Explanation {
  errata: string | null;
  english: string[];
  abilities: { window: string | null; limit: string | null; works: string | null; targets: string[] }[];
  keywords: { keyword: string; definition: string }[];
}

export interface Checked {
  problems: Problem[];
  terms: Record<string, Term[]>;
  facets: Facets | null;
  card: Explanation | null;
}

export interface Completion {
  words: string;
  sort: string;
  /** Bytes before the cursor. */
  replaces: number;
  meaning: string | null;
}

export interface Trial {
  abilities: {
    fired: boolean;
    english: string;
    position: string[];
    log: string[];
    evidence: string[];
    remark: string | null;
  }[];
}

export interface Player {
  deck: { named: string } | { typed: string };
  bot: string;
}

export interface Matchup {
  players: Player[];
  seed: number;
}

export interface Playtest {
  number: number;
  state: "running" | "done" | "stopped" | "failed";
  error: string | null;
  played: number;
  games: number;
  notes: string[];
}

export interface Piece {
  name: string;
  face: string[];
  stats: string | null;
  notes: string[];
  is_tapped: boolean;
  is_attacking: boolean;
  is_defending: boolean;
  text: string[];
  options: number[];
}

export interface Zone {
  name: string;
  kind: "arena" | "hand" | "pile" | "other";
  cards: Piece[];
}

export interface PlayerArea {
  name: string;
  totals: [string, string][];
  zones: Zone[];
}

export interface Roll {
  player: string;
  dice: number[];
  hits_on: number | null;
  is_open: boolean;
}

export interface Prompt {
  question: string;
  situation: string[];
  is_idle: boolean;
  options: string[];
  default: number | null;
}

export interface Game {
  decision: number;
  goal: string;
  stats: string;
  board: { players: [PlayerArea, PlayerArea]; roll: Roll | null };
  prompt: Prompt | null;
  ending: { outcome: string } | null;
  log: string[];
  lines_seen: number;
  notes: string[];
}

interface AboutDraft {
  revision: string;
  draft: Draft;
}

type Nothing = Record<string, never>;

/** For each route, what it takes and what it gives. */
interface Routes {
  set: [Nothing, CardSet];
  "card/check": [AboutDraft, Checked];
  "card/complete": [AboutDraft & { typed: string }, Completion[]];
  "card/try": [AboutDraft, Trial];
  "card/save": [AboutDraft, CardSet];
  playtest: [Nothing, Playtest | null];
  "playtest/start": [Matchup & { games: number; swap: [string, string] | null }, Playtest];
  "playtest/stop": [Nothing, Playtest | null];
  game: [Nothing, Game | null];
  "game/start": [Matchup, Game];
  "game/choose": [{ decision: number; option: number; skips: boolean }, Game];
}

export class Refusal extends Error {
  /** Whether the page is out of date. */
  readonly isStale: boolean;

  constructor(message: string, isStale = false) {
    super(message);
    this.isStale = isStale;
  }

  static from(error: unknown): Refusal {
    return error instanceof Refusal ? error : new Refusal(String(error));
  }
}

const GONE = "The studio does not answer. Is `cardc studio` still running? What you have typed stays on this page.";

export async function call<Route extends keyof Routes>(
  route: Route,
  asked: Routes[Route][0],
): Promise<Routes[Route][1]> {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(asked) };
  const response = await fetch(`api/${route}`, request).catch(() => Promise.reject(new Refusal(GONE)));
  const answer: unknown = await response.json();
  if (!response.ok) throw new Refusal((answer as { error: string }).error, response.status === 409);
  return answer as Routes[Route][1];
}
