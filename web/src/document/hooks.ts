import { useEffect, useState } from "react";
import { useStore } from "zustand";
import type { Answer, Arguments } from "../worker/protocol";
import type { DocumentModel, Query } from "./model";
import type { DocumentState } from "./state";
import { keepIfEqual } from "./unchanged";

export function useDocument<T>(model: DocumentModel, selector: (state: DocumentState) => T): T {
  return useStore(model.store, selector);
}

/** Calls `refresh` for the present revision and each later one, with no render. Returns the function that stops it. */
export function followRevisions(model: DocumentModel, refresh: () => void): () => void {
  if (model.state.view) refresh();
  return model.store.subscribe(({ view }, before) => view !== before.view && refresh());
}

/**
 * The core's answer to a query, asked again at each revision. The previous answer stays until the next arrives.
 * Null arguments ask nothing. `delay` holds back a costly query until the document has been still for that long.
 */
export function useQuery<M extends Query>(
  model: DocumentModel,
  method: M,
  args: Arguments<M> | null,
  delay = 0,
): Answer<M> | undefined {
  const [answer, setAnswer] = useState<Answer<M>>();
  const question = args && JSON.stringify(args);

  useEffect(() => {
    if (question === null) return;
    let latest = 0;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let shown: Answer<M> | undefined;
    async function ask(request: number, text: string) {
      const reply = await model.askAfterPaint(method, ...(JSON.parse(text) as Arguments<M>));
      if (request !== latest || reply === undefined) return;
      shown = keepIfEqual(shown, reply);
      setAnswer(shown);
    }
    const stop = followRevisions(model, () => {
      const request = ++latest;
      clearTimeout(timer);
      if (delay > 0) timer = setTimeout(() => void ask(request, question), delay);
      else void ask(request, question);
    });
    return () => {
      latest++;
      clearTimeout(timer);
      stop();
    };
  }, [model, method, question, delay]);

  return question === null ? undefined : answer;
}
