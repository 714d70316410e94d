import "./overview.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Mark } from "../cards/mark";
import { Problems } from "../cards/problems";
import { type Card, nameOf, stateOf } from "../desk";
import { colourOf } from "../frame/colour";
import type { CardSet, SavedCard } from "../server";
import { capitalised } from "../text";
import { Bars, CostCurves } from "./charts";

interface Props {
  set: CardSet;
  cards: Card[];
  open: (id: string) => void;
}

const MOST_LISTED = 50;

/** It counts the cards as they are saved. */
export function OverviewTab({ set, cards, open }: Props): VNode {
  const [code, setCode] = useState("");
  const codes = [...new Set(cards.flatMap((card) => card.saved?.set ?? []))].sort();
  const listed = cards.flatMap((card) =>
    card.saved && (code === "" || card.saved.set === code) ? [{ card, saved: card.saved }] : [],
  );
  const all = listed.map(({ saved }) => saved);
  const refused = listed.filter(({ saved }) => stateOf(saved) === "error");
  const warned = all.filter((card) => stateOf(card) === "warning");
  const bySide = groups(all, (card) => card.facets?.sides ?? ["Unreadable"]);
  const sideWord = set.game === "swu" ? "aspect" : "side";
  const totals = {
    Cards: all.length,
    "Free of errors": all.length - refused.length,
    "With warnings": warned.length,
    "With errors": refused.length,
  };
  return (
    <div class="overview page">
      <header class="row">
        <h2 class="grow">Overview</h2>
        {codes.length > 1 && (
          <select aria-label="Which set" value={code} onChange={(event) => setCode(event.currentTarget.value)}>
            <option value="">All sets</option>
            {codes.map((code) => (
              <option key={code}>{code}</option>
            ))}
          </select>
        )}
      </header>
      <dl class="totals">
        {Object.entries(totals).map(([name, count]) => (
          <div key={name} class="panel">
            <dt>{name}</dt>
            <dd>{count}</dd>
          </div>
        ))}
      </dl>
      <section class="panel">
        <h3>Cost curves, by {sideWord}</h3>
        <p class="quiet">
          Cards with no cost, or a cost of X, are left out.
          {set.game === "swu" && " So are leaders. A card counts under each of its aspects."}
        </p>
        <CostCurves
          curves={bySide.map(([name, cards]) => ({ name, costs: cards.flatMap((card) => card.facets?.cost ?? []) }))}
        />
      </section>
      <div class="counts">
        <Bars title={`By ${sideWord}`} groups={bySide} colour={colourOf} />
        <Bars title="By type" groups={groups(all, (card) => [card.facets?.card_type ?? "Unreadable"])} />
        <Bars title="By rarity" groups={groups(all, (card) => [capitalised(card.values.rarity ?? "none given")])} />
      </div>
      {set.problems.length > 0 && (
        <section class="panel">
          <h3>Other problems</h3>
          <p class="quiet">These lie outside the cards of the list, so mend them in the file itself.</p>
          <Problems problems={set.problems} />
        </section>
      )}
      {refused.length > 0 && (
        <section class="panel">
          <h3>Cards with errors{refused.length > MOST_LISTED && `: the first ${MOST_LISTED}`}</h3>
          <ul class="refused">
            {refused.slice(0, MOST_LISTED).map(({ card, saved }) => (
              <li key={card.id}>
                <Mark state="error" />{" "}
                <button class="link" onClick={() => open(card.id)}>
                  {nameOf(card)}
                </button>{" "}
                <span class="quiet">{saved.problems.find((problem) => problem.severity === "error")?.message}</span>
              </li>
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}

/** The cards under each name, the most first. */
function groups(cards: SavedCard[], namesOf: (card: SavedCard) => string[]): [string, SavedCard[]][] {
  const found = new Map<string, SavedCard[]>();
  for (const card of cards) {
    for (const name of namesOf(card)) {
      if (!found.has(name)) found.set(name, []);
      found.get(name)?.push(card);
    }
  }
  return [...found].sort(([one, ours], [other, theirs]) => theirs.length - ours.length || one.localeCompare(other));
}
