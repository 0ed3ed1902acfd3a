import { CodeXml } from "lucide-react";
import type { Workspace } from "../app/workspace";
import { Button } from "../kit/Button";
import { Dialog } from "../kit/Dialog";
import { plural } from "../shapes/format";
import type { Draft } from "../storage/draft";
import { CopyField, LocalSiteRemark, Remark } from "./parts";
import { describeLeftOut } from "./shared-document";
import { siteUrl, useLink } from "./use-link";

/** Beyond this, a link is likely to be cut on its way. */
const LONG_LINK = 8000;

export function ShareDialog({ workspace, draft }: { workspace: Workspace; draft: Draft }) {
  const { document, fragment, refusal } = useLink(draft);
  const link = fragment && siteUrl().href + fragment;
  const leftOut = describeLeftOut(document.text);
  return (
    <Dialog
      title="Share"
      description="The link itself holds the text, sizes and selection. Nothing is uploaded."
      onClose={() => workspace.showDialog(null)}
    >
      <div className="sw-share">
        {refusal && <Remark tone="error">{refusal}</Remark>}
        {link && (
          <>
            <CopyField label="Link" hint={plural(link.length, "character")} text={link} rows={1} action="Copy link" />
            {leftOut && <Remark>{leftOut}</Remark>}
            {link.length > LONG_LINK && <Remark>Some chat and mail programs cut a link this long.</Remark>}
            <LocalSiteRemark />
            <div className="sw-row sw-share-more">
              <span className="sw-grow sw-muted">Or show it, live, in your documentation.</span>
              <Button look="outline" icon={CodeXml} onClick={() => workspace.showDialog("embed")}>
                Embed…
              </Button>
            </div>
          </>
        )}
      </div>
    </Dialog>
  );
}
