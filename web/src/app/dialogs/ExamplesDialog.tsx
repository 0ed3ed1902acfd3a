import { EXAMPLES } from "../../examples";
import { Dialog } from "../../kit/Dialog";
import type { Workspace } from "../workspace";

export function ExamplesDialog({ workspace }: { workspace: Workspace }) {
  return (
    <Dialog
      title="Examples"
      description="Each opens as a document of its own."
      wide
      onClose={() => workspace.showDialog(null)}
    >
      <ul className="sw-gallery">
        {EXAMPLES.map((example) => (
          <li key={example.title}>
            <button type="button" onClick={() => workspace.openExample(example)}>
              <code aria-hidden>{example.motto}</code>
              <b>{example.title}</b>
              <span className="sw-muted">{example.description}</span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
