import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";

export function Menu({ trigger, children }: { trigger: ReactNode; children: ReactNode }) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="sw-menu"
          align="start"
          sideOffset={6}
          collisionPadding={8}
          // What the chosen item opened may have taken the focus already.
          onCloseAutoFocus={(event) => document.activeElement !== document.body && event.preventDefault()}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  /** A shortcut or a short remark, set at the right. */
  hint?: string;
  onSelect: () => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, hint, onSelect, children }: MenuItemProps) {
  return (
    <DropdownMenu.Item className="sw-menu-item" onSelect={onSelect}>
      {Icon && <Icon size={16} aria-hidden />}
      <span className="sw-grow">{children}</span>
      {hint && <span className="sw-muted">{hint}</span>}
    </DropdownMenu.Item>
  );
}

export function MenuSeparator({ label }: { label?: string }) {
  return (
    <>
      <DropdownMenu.Separator className="sw-menu-separator" />
      {label && <DropdownMenu.Label className="sw-heading">{label}</DropdownMenu.Label>}
    </>
  );
}
