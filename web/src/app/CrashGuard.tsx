import { Component, type ReactNode } from "react";
import { describeError } from "../document/errors";
import { Button } from "../kit/Button";
import { Banner } from "./Banners";

/** A fault in a view leaves the header working, so the document can still be saved and exported. */
export class CrashGuard extends Component<{ children: ReactNode }, { problem: string | null }> {
  override state = { problem: null as string | null };

  static getDerivedStateFromError(error: unknown) {
    return { problem: describeError(error) };
  }

  override render() {
    if (this.state.problem === null) return this.props.children;
    return (
      <main>
        <Banner
          tone="error"
          text={`The editor could not draw this document (${this.state.problem}). Its text is intact.`}
        >
          <Button look="outline" onClick={() => this.setState({ problem: null })}>
            Try again
          </Button>
        </Banner>
      </main>
    );
  }
}
