import type { VNode } from "preact";
import { memo } from "preact/compat";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Card, matching, nameOf, type State, stateOf } from "../desk";
import type { Problem } from "../server";
import { counted } from "../text";
import { Mark } from "./mark";

interface Props {
  cards: Card[];
  openId: string | undefined;
  open: (id: string) => void;
  add: (() => void) | undefined;
  /** The problems that belong to no card of the list. */
  strays: Problem[];
}

const FILTERS: Record<string, (card: Card) => boolean> = {
  "All cards": () => true,
  "With errors": (card) => card.saved !== null && stateOf(card.saved) === "error",
  "With warnings": (card) => card.saved?.problems.some((problem) => problem.severity === "warning") ?? false,
  "Not saved": (card) => card.isChanged,
};

const PAGE = 10;

export function CardList({ cards, openId, open, add, strays }: Props): VNode {
  const [query, setQuery] = useState("");
  const [filter, setFilter] = useState("All cards");
  const list = useRef<HTMLUListElement>(null);
  const shown = matching(cards, query).filter((card) => FILTERS[filter]?.(card));
  const at = shown.findIndex((card) => card.id === openId);
  useEffect(() => {
    list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [openId]);

  const step = (event: KeyboardEvent): void => {
    const ends = event.target === list.current ? { Home: 0, End: shown.length } : {};
    const steps = { ArrowDown: at + 1, ArrowUp: at - 1, PageDown: at + PAGE, PageUp: at - PAGE, Enter: at };
    const index = ({ ...steps, ...ends } as Partial<Record<string, number>>)[event.key];
    const next = index === undefined ? undefined : shown[Math.min(Math.max(index, 0), shown.length - 1)];
    if (!next) return;
    event.preventDefault();
    open(next.id);
    // The form is there once the card has been drawn.
    if (event.key === "Enter") requestAnimationFrame(() => document.getElementById("field-text")?.focus());
  };
  const pick = (event: MouseEvent): void => {
    const id = event.target instanceof Element ? event.target.closest("li")?.dataset.id : undefined;
    if (id) open(id);
  };
  const addAndShow = (): void => {
    setQuery("");
    setFilter("All cards");
    add?.();
  };
  return (
    <nav class="card-list" aria-label="Cards">
      <input
        type="search"
        placeholder="Search names and text"
        aria-label="Search the cards"
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
        onKeyDown={step}
      />
      <div class="row">
        <select
          aria-label="Which cards to list"
          value={filter}
          onChange={(event) => setFilter(event.currentTarget.value)}
        >
          {Object.keys(FILTERS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <button onClick={addAndShow} disabled={!add}>
          New card
        </button>
      </div>
      <ul
        ref={list}
        role="listbox"
        aria-label="Cards"
        tabIndex={0}
        aria-activedescendant={at < 0 ? undefined : "open-card-row"}
        onKeyDown={step}
        onClick={pick}
      >
        {shown.map((card) => (
          <Row
            key={card.id}
            id={card.id}
            name={nameOf(card)}
            detail={detailOf(card)}
            state={card.isChanged || !card.saved ? "unsaved" : stateOf(card.saved)}
            isOpen={card.id === openId}
          />
        ))}
      </ul>
      <p class="quiet">
        {shown.length < cards.length && `${shown.length} of `}
        {counted(cards.length, "card")}
        {strays.length > 0 && (
          <>
            {" · "}
            <a href="#overview">{counted(strays.length, "other problem")}</a>
          </>
        )}
      </p>
    </nav>
  );
}

function detailOf({ values, saved }: Card): string {
  return [values.side ?? values.aspects, values.type, saved?.set].filter(Boolean).join(" · ");
}

interface RowProps {
  id: string;
  name: string;
  detail: string;
  state: State | "unsaved";
  isOpen: boolean;
}

/** There may be thousands, and a key changes only one. */
const Row = memo(({ id, name, detail, state, isOpen }: RowProps) => (
  <li role="option" id={isOpen ? "open-card-row" : undefined} data-id={id} aria-selected={isOpen}>
    <span class="name">{name}</span>
    <Mark state={state} />
    <span class="quiet">{detail}</span>
  </li>
));
