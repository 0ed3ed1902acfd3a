import type { Session } from "../../../wasm/src/session-types";

export type Method = keyof Session;
export type Arguments<M extends Method> = Parameters<Session[M]>;
export type Answer<M extends Method> = ReturnType<Session[M]>;

/** A call on one document's session. The first call about a document creates its session. */
export interface Request {
  id: number;
  document: number;
  method: Method;
  args: unknown[];
}

export type Reply =
  | { kind: "answer"; id: number; value: unknown }
  /** The core failed to load or trapped. Neither leaves anything in the worker worth keeping. */
  | { kind: "failure"; message: string }
  /** The worker holds this Web Lock for as long as it lives. */
  | { kind: "alive"; lock: string };
