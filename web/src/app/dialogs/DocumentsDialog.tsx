import { Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import { LongList } from "../../kit/LongList";
import { formatAmount } from "../../shapes/format";
import { describeStorageError, type DocumentRecord } from "../../storage/library";
import type { Workspace } from "../workspace";

function DocumentRow({
  workspace,
  record,
  onDeleted,
}: {
  workspace: Workspace;
  record: DocumentRecord;
  onDeleted: () => void;
}) {
  const [confirming, setConfirming] = useState(false);
  const { id, name, length, updatedAt } = record;
  const when = new Date(updatedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <div className="sw-document">
      <button type="button" onClick={() => void workspace.openSaved(id)}>
        <b className="sw-clip">{name}</b>
        <span className="sw-muted sw-small">
          {when} · {formatAmount(length, "bytes")} of text{workspace.state.draft?.state.id === id && " · open now"}
        </span>
      </button>
      {confirming ? (
        <Button
          autoFocus
          className="sw-danger"
          look="outline"
          onBlur={() => setConfirming(false)}
          onClick={() => void workspace.remove(id).then(onDeleted)}
          onMouseDown={(event) => event.preventDefault()}
        >
          Delete for good
        </Button>
      ) : (
        <Button key="ask" icon={Trash2} label={`Delete ${name}`} onClick={() => setConfirming(true)} />
      )}
    </div>
  );
}

export function DocumentsDialog({ workspace }: { workspace: Workspace }) {
  const [records, setRecords] = useState<DocumentRecord[]>();
  const [error, setError] = useState<string>();
  const [deletions, setDeletions] = useState(0);

  useEffect(() => {
    void workspace
      .flush()
      .then(() => workspace.library.list())
      .then(setRecords, (cause) => setError(describeStorageError(cause)));
  }, [workspace, deletions]);

  return (
    <Dialog
      title="Your documents"
      description="They are kept in this browser, on this machine."
      onClose={() => workspace.showDialog(null)}
    >
      {error && <p role="alert">They cannot be listed: {error}.</p>}
      {records?.length === 0 && (
        <p className="sw-muted">None yet. A graph is saved as soon as you open or change it.</p>
      )}
      <LongList items={records ?? []} first={50} noun="documents">
        {(record) => (
          <DocumentRow
            key={record.id}
            workspace={workspace}
            record={record}
            onDeleted={() => setDeletions(deletions + 1)}
          />
        )}
      </LongList>
    </Dialog>
  );
}
