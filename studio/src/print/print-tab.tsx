import "./print.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Card, matching, nameOf } from "../desk";
import { Frame } from "../frame/frame";
import type { CardSet } from "../server";
import { counted } from "../text";

interface Props {
  game: CardSet["game"];
  cards: Card[];
  isShown: boolean;
}

const PER_SHEET = 9;
const MOST_COPIES = 99;
/** More would keep the browser busy for long. */
const MOST_SHEETS = 60;

export function PrintTab({ game, cards, isShown }: Props): VNode | null {
  const [query, setQuery] = useState("");
  const [each, setEach] = useState(1);
  const [copies, setCopies] = useState<ReadonlyMap<string, number>>(new Map());
  // A frame fits its text by measuring it, which it can't while it is hidden.
  if (!isShown) return null;

  const listed = matching(cards, query);
  const copiesOf = (card: Card): number => copies.get(card.id) ?? each;
  const wanted = listed.flatMap((card) => Array<Card>(copiesOf(card)).fill(card));
  const needed = Math.ceil(wanted.length / PER_SHEET);
  const sheets = Array.from({ length: Math.min(needed, MOST_SHEETS) }, (_, sheet) =>
    wanted.slice(sheet * PER_SHEET, (sheet + 1) * PER_SHEET),
  );
  const countIn = (input: HTMLInputElement): number =>
    Math.min(Math.max(Math.floor(input.valueAsNumber) || 0, 0), MOST_COPIES);
  const setAll = (count: number): void => {
    setEach(count);
    setCopies(new Map());
  };
  return (
    <div class="with-side print-tab">
      <div class="side">
        <h2>Print</h2>
        <p class="quiet">Nine cards of 63 by 88 mm fit on A4 or Letter. Print at 100%, and not “fit to page”.</p>
        <button class="primary" disabled={needed === 0} onClick={() => window.print()}>
          Print {counted(sheets.length, "sheet")}
        </button>
        {needed > MOST_SHEETS && (
          <p class="quiet">
            These are the first {MOST_SHEETS} of {needed}. A search for a set’s code picks others.
          </p>
        )}
        <input
          type="search"
          placeholder="Print only cards with…"
          aria-label="Print only cards with these words"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <label class="copies">
          <b>Copies of each</b>
          <input
            type="number"
            min={0}
            max={MOST_COPIES}
            value={each}
            onChange={(event) => setAll(countIn(event.currentTarget))}
          />
        </label>
        <div class="copies-list">
          {listed.slice(0, MOST_SHEETS * PER_SHEET).map((card) => (
            <label key={card.id} class="copies">
              {nameOf(card)}
              <input
                type="number"
                min={0}
                max={MOST_COPIES}
                value={copiesOf(card)}
                onChange={(event) => setCopies(new Map(copies).set(card.id, countIn(event.currentTarget)))}
              />
            </label>
          ))}
        </div>
      </div>
      <div class="sheets" role="region" aria-label="Sheets" tabIndex={0}>
        {needed === 0 && <p class="waiting">No card is chosen.</p>}
        {sheets.map((sheet, number) => (
          <div key={number} class="sheet">
            {sheet.map((card, place) => (
              <Frame
                key={place}
                game={game}
                values={card.values}
                set={card.saved?.set}
                sides={card.saved?.facets?.sides}
              />
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
