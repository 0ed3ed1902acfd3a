import { useDocument } from "../document/hooks";
import type { DocumentModel } from "../document/model";
import { plural } from "../shapes/format";

/** Shows only for a document with several functions. */
export function FunctionSwitcher({ model }: { model: DocumentModel }) {
  const view = useDocument(model, (state) => (state.view && state.view.functions.length > 1 ? state.view : null));
  if (!view) return null;
  return (
    <div className="sw-island">
      <select
        className="sw-input sw-code sw-function-switcher"
        aria-label="Function"
        value={view.function}
        onChange={(event) => model.showFunction(Number(event.target.value))}
      >
        {view.functions.map(({ name, errors }, index) => (
          <option key={index} value={index}>
            @{name.replace(/^@/, "")}
            {errors > 0 && ` (${plural(errors, "error")})`}
          </option>
        ))}
      </select>
    </div>
  );
}
