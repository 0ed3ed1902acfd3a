import { onTestFinished } from "vitest";
import { DocumentEditor } from "../../../web/src/document/editor";
import { DocumentModel } from "../../../web/src/document/model";
import { CoreClient } from "../../../web/src/worker/core-client";
import { hostSessions } from "../../../web/src/worker/host";

/** Stands in for the browser's Worker. The sessions behind it are the real ones, in this process. */
export class LocalWorker {
  onmessage;
  onerror;
  requests = [];
  private ended = false;
  private serve = hostSessions((data) => setImmediate(() => this.ended || this.onmessage({ data })));

  postMessage(request) {
    this.requests.push(request);
    this.serve(structuredClone(request));
  }

  terminate() {
    this.ended = true;
  }

  crash(message: string) {
    this.onerror({ message, preventDefault() {} });
  }
}

export function localCore() {
  const workers: LocalWorker[] = [];
  const core = new CoreClient(() => {
    workers.push(new LocalWorker());
    return workers.at(-1);
  });
  return { core, workers };
}

/** An analysed document with all of its cards loaded. */
export async function openDocument(text: string, settings = {}, { core, workers } = localCore()) {
  const model = new DocumentModel(core, text, settings);
  onTestFinished(() => model.close());
  model.watchCards({ x: -1e6, y: -1e6, width: 2e6, height: 2e6 });
  const editor = new DocumentEditor(model);
  await model.settled();
  const card = (name: string) =>
    [...model.state.cards.values()].find((card) => card.name === name && card.kind !== "output");
  return { model, editor, workers, card, shapeOf: (name: string) => card(name)?.outputs[0].shape };
}
