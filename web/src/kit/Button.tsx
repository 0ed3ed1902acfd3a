import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

interface ButtonProps extends ComponentProps<"button"> {
  icon?: LucideIcon;
  look?: "plain" | "outline" | "primary";
  /** The name of a button that shows only an icon, or whose text hides on a narrow screen. */
  label?: string;
  /** Shown in the tooltip. */
  shortcut?: string;
}

/** Needs no component kit, so that read-only embeds can use it too. */
export function Button({ icon: Icon, look = "plain", label, shortcut, children, className, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={className ? `sw-button ${className}` : "sw-button"}
      data-look={look}
      data-icon={children === undefined ? "" : undefined}
      aria-label={label}
      title={label && shortcut ? `${label} (${shortcut})` : label}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
