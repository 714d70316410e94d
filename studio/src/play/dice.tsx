import type { VNode } from "preact";
import type { Roll } from "../server";

/** For each face, its pips among nine places in rows of three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function Dice({ roll: { player, dice, hits_on: hitsOn, is_open: isOpen } }: { roll: Roll }): VNode {
  return (
    <section class="dice" aria-label="Dice">
      <p class="quiet">
        {isOpen ? `${player}’s dice` : `${player}’s last roll`}
        {hitsOn !== null && `, which hit on ${hitsOn} or more`}
      </p>
      {dice.map((face, die) => (
        <svg
          key={die}
          viewBox="0 0 32 32"
          role="img"
          aria-label={String(face)}
          class={hitsOn !== null && face >= hitsOn ? "hit" : undefined}
        >
          <rect x="1" y="1" width="30" height="30" rx="6" />
          {PIPS[face - 1]?.map((place) => (
            <circle key={place} cx={9 + 7 * (place % 3)} cy={9 + 7 * Math.floor(place / 3)} r="2.6" />
          ))}
        </svg>
      ))}
    </section>
  );
}
