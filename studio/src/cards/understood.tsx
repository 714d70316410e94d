import type { VNode } from "preact";
import { Notice } from "../notice";
import type { Explanation } from "../server";

export function Understood({ card }: { card: Explanation | null }): VNode {
  if (!card) return <p class="quiet">Nothing yet: a card is read whole or not at all, and this one has an error.</p>;
  return (
    <section class="understood" aria-label="Understood as">
      {card.errata !== null && (
        <Notice tone="warning">An errata block is compiled in place of this card’s text.</Notice>
      )}
      {card.english.length === 0 && <p class="quiet">This card has no abilities.</p>}
      <ol>
        {card.abilities.map(({ window, limit, works, targets }, index) => (
          <li key={index}>
            {card.english[index]}
            <Details
              rows={[
                ["Window", window],
                ["Limit", limit],
                ["Works", works],
                ...targets.map((target): Row => ["Target", target]),
              ]}
            />
          </li>
        ))}
      </ol>
      {card.keywords.map(({ keyword, definition }) => (
        <p key={keyword} class="quiet">
          <b>{keyword}</b>: {definition}
        </p>
      ))}
    </section>
  );
}

type Row = [name: string, value: string | null];

function Details({ rows }: { rows: Row[] }): VNode {
  return (
    <dl>
      {rows.flatMap(([name, value], index) =>
        value === null ? (
          []
        ) : (
          <div key={index}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ),
      )}
    </dl>
  );
}
