import "./cards.css";
import type { VNode } from "preact";
import type { Action, Card, Desk } from "../desk";
import { CardList } from "./card-list";
import { OpenCard } from "./open-card";

interface Props {
  desk: Desk;
  cards: Card[];
  dispatch: (action: Action) => void;
  reload: () => Promise<void>;
  isShown: boolean;
}

/** The fields that a new card takes from the one that is open. */
const INHERITED = ["side", "type", "arena", "aspects"];

export function CardsTab({ desk, cards, dispatch, reload, isShown }: Props): VNode {
  const card = cards.find((card) => card.id === desk.openId) ?? cards[0];
  const file = [card?.file, ...desk.set.files].find((file) => file?.obstacle === null) ?? card?.file;
  const values = Object.fromEntries(Object.entries(card?.values ?? {}).filter(([key]) => INHERITED.includes(key)));
  const add = file && ((): void => dispatch({ kind: "add", file: file.name, values }));
  return (
    <div class="cards-tab">
      <CardList
        cards={cards}
        openId={card?.id}
        open={(id) => dispatch({ kind: "open", id })}
        add={add}
        strays={desk.set.problems}
      />
      {card ? (
        <OpenCard key={card.id} set={desk.set} card={card} dispatch={dispatch} reload={reload} isShown={isShown} />
      ) : (
        <p class="waiting">There is no card yet. Start with “New card”.</p>
      )}
    </div>
  );
}
