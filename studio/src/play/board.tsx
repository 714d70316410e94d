import type { VNode } from "preact";
import type { Piece, PlayerArea, Zone } from "../server";
import { capitalised } from "../text";

/** Which cards stand out, and how the player changes that. */
interface Attention {
  picked: Piece | null;
  /** The option that is being looked at. */
  pointed: number | null;
  pick: (piece: Piece) => void;
  look: (piece: Piece | null) => void;
}

/** The opponent sits at the top, and the arenas lie between the two. */
export function Board({
  players: [other, own],
  attention,
}: {
  players: [PlayerArea, PlayerArea];
  attention: Attention;
}): VNode {
  return (
    <div class="board">
      <Seat player={other} role="the bot" attention={attention} />
      <div class="arenas">
        {own.zones.map(
          (zone, index) =>
            zone.kind === "arena" && (
              <section key={zone.name} class="arena" aria-label={`${zone.name} arena`}>
                <Pieces label={other.name} cards={other.zones[index]?.cards ?? []} attention={attention} />
                <h3>{zone.name}</h3>
                <Pieces label={own.name} cards={zone.cards} attention={attention} />
              </section>
            ),
        )}
      </div>
      <Seat player={own} role="you" attention={attention} />
    </div>
  );
}

function Seat({ player, role, attention }: { player: PlayerArea; role: string; attention: Attention }): VNode {
  const filled = (...kinds: Zone["kind"][]): Zone[] =>
    player.zones.filter((zone) => kinds.includes(zone.kind) && zone.cards.length > 0);
  return (
    <section class="seat" aria-label={player.name}>
      <header>
        <h3>
          {capitalised(player.name)} <span class="quiet">({role})</span>
        </h3>
        {player.totals.map(([name, value]) => (
          <span key={name}>
            <span class="quiet">{capitalised(name)}</span> <b>{value}</b>
          </span>
        ))}
        {filled("pile").map(({ name, cards }) => (
          <details key={name}>
            <summary>
              {name} ({cards.length})
            </summary>
            <Pieces label={name} cards={cards} attention={attention} />
          </details>
        ))}
      </header>
      {filled("other", "hand").map(({ name, cards }) => (
        <div key={name} class="zone">
          <span class="quiet">{name}</span>
          <Pieces label={name} cards={cards} attention={attention} />
        </div>
      ))}
    </section>
  );
}

function Pieces({ label, cards, attention }: { label: string; cards: Piece[]; attention: Attention }): VNode {
  const { picked, pointed, pick, look } = attention;
  return (
    <div class="pieces" role="group" aria-label={label}>
      {cards.map((piece, index) => {
        const part = (piece.is_attacking && "attacking") || (piece.is_defending && "defending");
        const isPointed = pointed !== null && piece.options.includes(pointed);
        const classes = [
          "piece",
          part,
          piece.is_tapped && "tapped",
          piece.options.length > 0 && "usable",
          isPointed && "pointed",
        ];
        return (
          <button
            key={index}
            class={classes.filter(Boolean).join(" ")}
            aria-pressed={piece === picked}
            onClick={() => pick(piece)}
            onFocus={() => look(piece)}
            onBlur={() => look(null)}
            onMouseEnter={() => look(piece)}
            onMouseLeave={() => look(null)}
          >
            <b>{capitalised(piece.name)}</b>
            {piece.stats !== null && <span class="numbers">{piece.stats}</span>}
            <span class="notes">
              {[...(part ? [part] : []), ...piece.face, ...piece.notes].map((note, index) => (
                <span key={index} class={/^(damage \d|attacking|defending)/.test(note) ? "urgent" : undefined}>
                  {note}
                </span>
              ))}
            </span>
          </button>
        );
      })}
    </div>
  );
}
