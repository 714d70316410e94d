/** The set as it is saved, the cards that have been changed since, and the one that is open. */

import type { CardSet, Draft, SavedCard, SetFile, Values } from "./server";
import { folded } from "./text";

export interface Desk {
  set: CardSet;
  /** By the id of their card. */
  drafts: ReadonlyMap<string, Draft>;
  openId: string | null;
}

/** A card of the list. */
export interface Card {
  id: string;
  file: SetFile;
  /** Null for a new card. */
  saved: SavedCard | null;
  draft: Draft;
  /** With its changes. */
  values: Values;
  isChanged: boolean;
}

export type State = "error" | "warning" | "fine";

export type Action =
  | { kind: "read"; set: CardSet }
  | { kind: "saved"; set: CardSet; id: string; draft: Draft }
  | { kind: "open"; id: string }
  | { kind: "edit"; card: Card; key: string; value: string }
  | { kind: "add"; file: string; values: Values }
  | { kind: "revert"; id: string };

const idOf = (file: string, index: number): string => `${index} ${file}`;

export function cardsOf({ set, drafts }: Desk): Card[] {
  return set.files.flatMap((file) => {
    const card = (id: string, saved: SavedCard | null, draft: Draft): Card => {
      const isChanged = drafts.has(id);
      const values = saved && !isChanged ? saved.values : { ...saved?.values, ...draft.changes };
      return { id, file, saved, draft, values, isChanged };
    };
    const listed = file.cards.map((saved, index) => {
      const id = idOf(file.name, index);
      return card(id, saved, drafts.get(id) ?? { file: file.name, card: index, changes: {} });
    });
    const added = [...drafts].filter(([, draft]) => draft.file === file.name && draft.card === null);
    return [...listed, ...added.map(([id, draft]) => card(id, null, draft))];
  });
}

export function nameOf(card: Card): string {
  return card.values.name?.trim() || "New card";
}

/** As the card is saved. */
export function stateOf({ problems }: SavedCard): State {
  if (problems.some((problem) => problem.severity === "error")) return "error";
  return problems.length > 0 ? "warning" : "fine";
}

/** The cards that have each word of the query in some field. */
export function matching(cards: Card[], query: string): Card[] {
  const words = folded(query).split(/\s+/).filter(Boolean);
  if (words.length === 0) return cards;
  return cards.filter((card) => {
    const all = folded([card.saved?.set, ...Object.values(card.values)].join("\n"));
    return words.every((word) => all.includes(word));
  });
}

export function reduce(desk: Desk | null, action: Action): Desk | null {
  if (desk === null) return action.kind === "read" ? { set: action.set, drafts: new Map(), openId: null } : null;
  const drafts = new Map(desk.drafts);
  switch (action.kind) {
    case "read":
      return moved(desk, action.set);
    case "saved":
      return saved(desk, action.set, action.id, action.draft);
    case "open":
      return { ...desk, openId: action.id };
    case "edit": {
      const { card, key, value } = action;
      const draft = drafts.get(card.id) ?? { ...card.draft, changes: {} };
      return {
        ...desk,
        openId: card.id,
        drafts: withDraft(drafts, card.id, card.saved, { ...draft, changes: { ...draft.changes, [key]: value } }),
      };
    }
    case "add": {
      const openId = newId(drafts);
      return { ...desk, openId, drafts: drafts.set(openId, { file: action.file, card: null, changes: action.values }) };
    }
    case "revert":
      drafts.delete(action.id);
      return { ...desk, drafts };
  }
}

/** A field that is as it was saved is no change, and a saved card with no change has no draft. */
function withDraft(drafts: Map<string, Draft>, id: string, saved: SavedCard | null, draft: Draft): Map<string, Draft> {
  const changes = Object.entries(draft.changes).filter(([key, value]) => value !== (saved?.values[key] ?? ""));
  if (saved && changes.length === 0) drafts.delete(id);
  else drafts.set(id, { ...draft, changes: Object.fromEntries(changes) });
  return drafts;
}

function newId(drafts: ReadonlyMap<string, Draft>): string {
  let number = 1;
  while (drafts.has(`new ${number}`)) number++;
  return `new ${number}`;
}

/** What has been typed while the card was being saved stays a change. */
function saved(desk: Desk, set: CardSet, id: string, sent: Draft): Desk {
  const others = new Map(desk.drafts);
  others.delete(id);
  const next = moved({ ...desk, drafts: others }, set);
  const cards = set.files.find((file) => file.name === sent.file)?.cards ?? [];
  const index = sent.card ?? cards.length - 1;
  const later = Object.entries(desk.drafts.get(id)?.changes ?? {}).filter(
    ([key, value]) => value !== sent.changes[key],
  );
  const draft = { file: sent.file, card: index, changes: Object.fromEntries(later) };
  const savedId = idOf(sent.file, index);
  return {
    set,
    drafts: withDraft(new Map(next.drafts), savedId, cards[index] ?? null, draft),
    openId: desk.openId === id ? savedId : next.openId,
  };
}

/** Cards may have changed places on disk, so each is found again by its name. A changed one that is gone becomes a new card. */
function moved(desk: Desk, set: CardSet): Desk {
  const drafts = new Map([...desk.drafts].filter(([, draft]) => draft.card === null));
  let openId = desk.openId;
  for (const card of cardsOf(desk).filter((card) => card.saved && (card.isChanged || card.id === desk.openId))) {
    const cards = set.files.find((file) => file.name === card.file.name)?.cards ?? [];
    const isIt = (other?: SavedCard): boolean =>
      other?.values.name === card.saved?.values.name && other?.set === card.saved?.set;
    const index = card.draft.card !== null && isIt(cards[card.draft.card]) ? card.draft.card : cards.findIndex(isIt);
    const found = cards[index] ?? null;
    const id = found ? idOf(card.file.name, index) : newId(drafts);
    const draft = found ? { ...card.draft, card: index } : { ...card.draft, card: null, changes: card.values };
    if (card.isChanged) withDraft(drafts, id, found, draft);
    if (card.id === desk.openId) openId = id;
  }
  return { set, drafts, openId };
}
