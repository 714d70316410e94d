import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Trial } from "../server";
import { Mark } from "./mark";

export function TrialLog({ trial }: { trial: Trial }): VNode {
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    section.current?.querySelector("h4, p")?.scrollIntoView({ block: "nearest" });
  }, [trial]);
  return (
    <section ref={section} class="trial" aria-label="The trial" aria-live="polite">
      <h3>In a staged game</h3>
      {trial.abilities.length === 0 && <p class="quiet">There is no ability to try.</p>}
      {trial.abilities.map(({ fired, english, position, log, evidence, remark }, index) => (
        <article key={index}>
          <h4>
            <Mark state={fired ? "fine" : "error"} /> {fired ? "Fired" : "Never fired"}: {english}
          </h4>
          <Lines lines={remark === null ? evidence : [...evidence, remark]} />
          <details>
            <summary>The table at the start</summary>
            <Lines lines={position} />
          </details>
          <details open>
            <summary>Log</summary>
            <Lines lines={log} />
          </details>
        </article>
      ))}
    </section>
  );
}

function Lines({ lines }: { lines: string[] }): VNode {
  return (
    <ul class="lines">
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}
