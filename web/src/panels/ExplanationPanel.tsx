import { X } from "lucide-react";
import { useState } from "react";
import type { DimensionStory } from "../../../wasm/src/session-types";
import { useDocument } from "../document/hooks";
import type { DocumentModel } from "../document/model";
import { Button } from "../kit/Button";
import { LongList } from "../kit/LongList";
import { Working } from "../kit/Working";
import { plural } from "../shapes/format";

type Step = DimensionStory["steps"][number];

/** Above this many steps, those that only pass the size on are left out at first. */
const SHORT_STORY = 8;

function StepItem({ model, step }: { model: DocumentModel; step: Step }) {
  return (
    <div className="sw-step" data-kind={step.kind}>
      <button
        type="button"
        disabled={step.node === null}
        onClick={() => step.node && model.store.setState({ reveal: { node: step.node } })}
      >
        <span className="sw-row">
          <code className="sw-clip">{step.value}</code>
          <span className="sw-muted sw-clip sw-grow">
            {step.op?.replace(/^tosa\./, "") ?? "input"}, axis {step.axis}
          </span>
          <span className="sw-muted">line&nbsp;{step.line}</span>
        </span>
        <code className="sw-step-size">{step.size}</code>
        <span className="sw-muted">
          {step.kind === "unknown" && <b>Lost here: </b>}
          <Working text={step.reason} />
        </span>
      </button>
    </div>
  );
}

/** How the clicked dimension came about, from the inputs down. Renders nothing while no dimension is asked about. */
export function ExplanationPanel({ model }: { model: DocumentModel }) {
  const steps = useDocument(model, ({ story }) => story?.steps);
  const [withCopies, setWithCopies] = useState(false);
  const last = steps?.at(-1);
  if (!steps || !last) return null;

  const telling = steps.filter((step) => step.kind !== "copied" || step === last);
  const copies = steps.length > SHORT_STORY ? steps.length - telling.length : 0;
  const shown = copies > 0 && !withCopies ? telling : steps;
  return (
    <section className="sw-section sw-explanation" aria-label="Explanation">
      <div className="sw-row">
        <h2 className="sw-panel-title sw-clip sw-grow">
          Axis {last.axis} of {last.value}
        </h2>
        <Button icon={X} label="Close the explanation" onClick={() => model.setFocus(null)} />
      </div>
      <div>
        <LongList items={shown} first={60} noun="steps">
          {(step, index) => <StepItem key={index} model={model} step={step} />}
        </LongList>
      </div>
      {copies > 0 && (
        <button type="button" className="sw-link" onClick={() => setWithCopies(!withCopies)}>
          {withCopies ? "Hide" : "Show"} {plural(copies, "step")} that only copy the size
        </button>
      )}
    </section>
  );
}
