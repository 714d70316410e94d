import type { VNode } from "preact";
import type { Fix, Problem } from "../server";
import { capitalised } from "../text";
import { Mark } from "./mark";

interface Props {
  problems: Problem[];
  mend?: (field: string, fix: Fix) => void;
}

export function Problems({ problems, mend }: Props): VNode {
  return (
    <ul class="problems" aria-label="Problems">
      {problems.length === 0 && (
        <li class="fine">
          <Mark state="fine" /> <div>No problems.</div>
        </li>
      )}
      {problems.map(({ severity, message, help, code, place, field, fixes }, index) => (
        <li key={index} class={severity}>
          <Mark state={severity} />
          <div>
            <p>{capitalised(message)}</p>
            {help !== null && fixes.every((fix) => fix.title !== capitalised(help)) && (
              <p class="quiet">{capitalised(help)}</p>
            )}
            <p class="row">
              {field !== null &&
                fixes.map((fix) => (
                  <button key={fix.title} onClick={() => mend?.(field, fix)}>
                    {fix.title}
                  </button>
                ))}
              <span class="quiet code">{[place, code].filter(Boolean).join(" · ")}</span>
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
