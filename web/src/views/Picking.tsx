import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";

export type Pickable = { label: string; group?: string; onPick: () => void };

/** Arrow keys change a closed menu at once, so choosing and doing are two steps. */
export function Picking({ label, options }: { label: string; options: Pickable[] }): JSX.Element | null {
  const [picked, setPicked] = useState("");
  const valueFor = ({ group = "", label }: Pickable): string => group + label;
  const chosen = options.find((option) => valueFor(option) === picked);
  if (options.length === 0) return null;
  const pick = (): void => {
    chosen?.onPick();
    setPicked("");
  };
  return (
    <span class="naming">
      <select aria-label={label} value={picked} onChange={(event) => setPicked(event.currentTarget.value)}>
        <option value="">{label}…</option>
        {[...Map.groupBy(options, ({ group }) => group)].map(([group, own]) => {
          const entries = own.map((option) => (
            <option key={option.label} value={valueFor(option)}>
              {option.label}
            </option>
          ));
          return <Fragment key={group}>{group ? <optgroup label={group}>{entries}</optgroup> : entries}</Fragment>;
        })}
      </select>
      {chosen && (
        <button type="button" class="chief" onClick={pick}>
          OK
        </button>
      )}
    </span>
  );
}
