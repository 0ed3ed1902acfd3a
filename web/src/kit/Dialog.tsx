import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { useState, type ReactNode } from "react";
import { Button } from "./Button";

interface DialogProps {
  title: string;
  description?: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** The item of a menu is gone by the time the dialog closes, so the menu's button stands in for it. */
function findOpener(): Element | null {
  const menuButton = document.activeElement?.closest("[role=menu]")?.getAttribute("aria-labelledby");
  return menuButton ? document.getElementById(menuButton) : document.activeElement;
}

/** A modal dialog that is open for as long as it is mounted. */
export function Dialog({ title, description, wide, onClose, children }: DialogProps) {
  const [opener] = useState(findOpener);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="sw-overlay" />
        <Primitive.Content
          className="sw-dialog"
          data-wide={wide ? "" : undefined}
          {...(description ? {} : { "aria-describedby": undefined })}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (opener instanceof HTMLElement) opener.focus();
          }}
        >
          <div className="sw-dialog-head">
            <Primitive.Title>{title}</Primitive.Title>
            {description && <Primitive.Description className="sw-muted">{description}</Primitive.Description>}
          </div>
          <div className="sw-dialog-body">{children}</div>
          <Primitive.Close asChild>
            <Button className="sw-dialog-close" icon={X} label="Close" />
          </Primitive.Close>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
