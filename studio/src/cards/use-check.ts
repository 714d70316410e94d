import { useEffect, useState } from "preact/hooks";
import type { Card } from "../desk";
import { call, type Checked, type Draft, Refusal, type Values } from "../server";

/** What the server said of a card while it had these values. */
export interface Check extends Checked {
  values: Values;
}

/** In milliseconds: about the time between two keys. */
const PAUSE = 120;

/** Checks a card at once, and again after each pause in typing. The last result stays until the next has come. */
export function useCheck(revision: string, card: Card): [Check | null, Refusal | null] {
  const [outcome, setOutcome] = useState<[Check | null, Refusal | null]>([null, null]);
  // The card is made anew with each change to any card, so it is compared as text.
  const asked = JSON.stringify([card.draft, card.values]);
  const pause = card.isChanged ? PAUSE : 0;
  useEffect(() => {
    const [draft, values] = JSON.parse(asked) as [Draft, Values];
    let isLatest = true;
    const timer = setTimeout(() => {
      call("card/check", { revision, draft }).then(
        (checked) => isLatest && setOutcome([{ ...checked, values }, null]),
        (error: unknown) => isLatest && setOutcome([null, Refusal.from(error)]),
      );
    }, pause);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [revision, asked, pause]);
  return outcome;
}
