import { useEffect, useState } from "react";
import { describeError } from "../document/errors";
import type { Draft } from "../storage/draft";
import { encodeLink } from "./link";
import { snapshot } from "./shared-document";

/** The folder that the app is served from. */
export const siteUrl = () => new URL(".", location.href);

/** The document as it was when a dialog opened, and its fragment or the reason that it can have none. */
export function useLink(draft: Draft) {
  const [document] = useState(() => snapshot(draft.model, draft.state.name));
  const [outcome, setOutcome] = useState<{ fragment?: string; refusal?: string }>({});
  useEffect(() => {
    encodeLink(document).then(
      (fragment) => setOutcome({ fragment }),
      (error) => setOutcome({ refusal: describeError(error) }),
    );
  }, [document]);
  return { document, ...outcome };
}
