import { useEffect, useState } from "react";
import { useStore } from "zustand";
import type { Answer, Arguments } from "../worker/protocol";
import type { DocumentModel, Query } from "./model";
import type { DocumentState } from "./state";

export function useDocument<T>(model: DocumentModel, selector: (state: DocumentState) => T): T {
  return useStore(model.store, selector);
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
  const view = useDocument(model, (state) => state.view);
  const [answer, setAnswer] = useState<Answer<M>>();
  const question = args && JSON.stringify(args);

  useEffect(() => {
    if (question === null || !view) return;
    let wanted = true;
    const ask = async () => {
      const reply = await model.ask(method, ...(JSON.parse(question) as Arguments<M>));
      if (wanted && reply !== undefined) setAnswer(reply);
    };
    const timer = delay > 0 ? setTimeout(() => void ask(), delay) : void ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [model, method, question, view, delay]);

  return question === null ? undefined : answer;
}
