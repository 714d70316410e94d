import type { VNode } from "preact";
import { colourOf } from "../frame/colour";
import { counted } from "../text";

interface Curve {
  name: string;
  costs: number[];
}

/** Dearer cards share the last column. */
const LAST_COLUMN = 12;

/** All on one scale, so that they can be compared. */
export function CostCurves({ curves }: { curves: Curve[] }): VNode {
  const filled = curves.filter(({ costs }) => costs.length > 0);
  const dearest = filled.flatMap(({ costs }) => costs).reduce((most, cost) => Math.max(most, cost), 6);
  const last = Math.min(dearest, LAST_COLUMN);
  const columnsOf = ({ costs }: Curve): number[] =>
    Array.from(
      { length: last + 1 },
      (_, column) => costs.filter((cost) => Math.min(Math.max(cost, 0), last) === column).length,
    );
  const highest = Math.max(1, ...filled.flatMap(columnsOf));
  const labelOf = (column: number): string => (column === last && dearest > last ? `${column}+` : String(column));
  return (
    <div class="curves">
      {filled.map((curve) => (
        <figure key={curve.name} style={{ "--side": colourOf(curve.name) }}>
          <figcaption>
            <b>{curve.name}</b>{" "}
            <span class="quiet">
              {counted(curve.costs.length, "card")}, mean cost{" "}
              {(curve.costs.reduce((sum, cost) => sum + cost, 0) / curve.costs.length).toFixed(1)}
            </span>
          </figcaption>
          <div class="columns">
            {columnsOf(curve).map((count, column) => (
              <div key={column} role="img" aria-label={`Cost ${labelOf(column)}: ${counted(count, "card")}`}>
                {count > 0 && <span>{count}</span>}
                <i style={{ "--share": count / highest }} />
                <small>{labelOf(column)}</small>
              </div>
            ))}
          </div>
        </figure>
      ))}
    </div>
  );
}

interface BarsProps {
  title: string;
  /** The largest first. */
  groups: [string, unknown[]][];
  colour?: (name: string) => string;
}

export function Bars({ title, groups, colour }: BarsProps): VNode {
  const most = groups[0]?.[1].length ?? 1;
  return (
    <section class="panel">
      <h3>{title}</h3>
      <table class="bars" aria-label={title}>
        <tbody>
          {groups.map(([name, { length }]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{length}</td>
              <td>
                <i style={{ "--share": length / most, "--side": colour?.(name) ?? colourOf() }} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
