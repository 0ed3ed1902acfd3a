/** What the Share and Embed dialogs have in common. */
import { Check, CircleAlert, Copy, Info } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { Button } from "../kit/Button";
import "./share.css";
import { siteUrl } from "./use-link";

export function Remark({ tone = "info", children }: { tone?: "info" | "error"; children: ReactNode }) {
  const Icon = tone === "error" ? CircleAlert : Info;
  return (
    <p className="sw-remark" data-tone={tone} role={tone === "error" ? "alert" : undefined}>
      <Icon size={15} aria-hidden />
      <span>{children}</span>
    </p>
  );
}

export function LocalSiteRemark() {
  const { hostname } = siteUrl();
  if (!/^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname)) return null;
  return <Remark>This copy of Shapewright is served from {hostname}, which only this machine can reach.</Remark>;
}

interface CopyFieldProps {
  label: string;
  hint: string;
  text: string;
  rows: number;
  /** The name of its button. */
  action: string;
}

export function CopyField({ label, hint, text, rows, action }: CopyFieldProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string>();
  const [refused, setRefused] = useState(false);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      field.current?.select();
      setRefused(true);
    }
  }

  return (
    <div className="sw-stack">
      <div className="sw-row">
        <p className="sw-grow">
          <b>{label}</b> <span className="sw-muted">{hint}</span>
        </p>
        <Button look="primary" icon={copied === text ? Check : Copy} aria-live="polite" onClick={() => void copy()}>
          {copied === text ? "Copied" : action}
        </Button>
      </div>
      <textarea
        ref={field}
        className="sw-input sw-code sw-copy-field"
        aria-label={label}
        readOnly
        rows={rows}
        wrap="off"
        value={text}
        onFocus={({ target }) => target.setSelectionRange(0, text.length, "backward")}
      />
      {refused && (
        <Remark tone="error">The browser refused the clipboard. The text is selected for you to copy.</Remark>
      )}
    </div>
  );
}
