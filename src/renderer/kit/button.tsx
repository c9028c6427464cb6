import type { LucideIcon } from 'lucide-react';
import { Tooltip as RadixTooltip } from 'radix-ui';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { Spinner } from './feedback.tsx';
import './button.css';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'secondary' | 'ghost' | 'danger';
  size?: 'small' | 'medium' | 'large';
  icon?: LucideIcon;
  /** Shows a spinner and ignores presses. */
  busy?: boolean;
}

export function Button(props: ButtonProps) {
  const { variant = 'secondary', size = 'medium', icon: Icon, busy, disabled, className = '', ...rest } = props;
  return (
    <button
      type="button"
      {...rest}
      className={`button button-${variant} button-${size} ${className}`}
      disabled={disabled || busy}
    >
      {busy ? <Spinner /> : Icon && <Icon aria-hidden />}
      {props.children}
    </button>
  );
}

/** `label` is both the tooltip and the accessible name. */
export function IconButton({
  label,
  shortcut,
  className = '',
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string; shortcut?: string }) {
  return (
    <Tooltip content={shortcut ? `${label} (${shortcut})` : label}>
      <Button variant="ghost" aria-label={label} className={`button-icon ${className}`} {...rest} />
    </Tooltip>
  );
}

export function Tooltip({ content, children }: { content: ReactNode; children: ReactElement }) {
  return (
    <RadixTooltip.Root>
      {/* Focus that merely returns from a menu or dialog should not raise a tooltip. */}
      <RadixTooltip.Trigger
        asChild
        onFocus={(event) => event.currentTarget.matches(':focus-visible') || event.preventDefault()}
      >
        {children}
      </RadixTooltip.Trigger>
      <RadixTooltip.Portal>
        <RadixTooltip.Content className="tooltip" sideOffset={6} collisionPadding={8}>
          {content}
        </RadixTooltip.Content>
      </RadixTooltip.Portal>
    </RadixTooltip.Root>
  );
}
