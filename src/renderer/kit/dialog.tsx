import { X } from 'lucide-react';
import { Dialog as RadixDialog } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { Button } from './button.tsx';
import './overlays.css';

interface DialogProps {
  title: string;
  description?: ReactNode;
  size?: 'small' | 'medium' | 'large';
  onClose(): void;
  /** Called on Enter in a field, and by a footer button of type `submit`. */
  onSubmit?(): void;
  footer?: ReactNode;
  children?: ReactNode;
}

/** What has the focus now. A menu is about to close, so its button stands in for it. */
function focusedControl(): Element | null {
  const menuButtonId = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  return menuButtonId ? document.getElementById(menuButtonId) : document.activeElement;
}

/** Open for as long as it is mounted. */
export function Dialog({ title, description, size = 'medium', onClose, onSubmit, footer, children }: DialogProps) {
  const [opener] = useState(focusedControl);
  return (
    <RadixDialog.Root open onOpenChange={onClose}>
      <RadixDialog.Portal>
        <RadixDialog.Overlay className="dialog-overlay" />
        <RadixDialog.Content
          asChild
          className={`dialog dialog-${size}`}
          {...(description ? {} : { 'aria-describedby': undefined })}
          // A stray click must not throw away a half-filled form.
          onInteractOutside={(event) => footer && event.preventDefault()}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
        >
          <div>
            <form
              onSubmit={(event) => {
                event.preventDefault();
                event.stopPropagation();
                onSubmit?.();
              }}
            >
              <div className="dialog-header">
                <RadixDialog.Title>{title}</RadixDialog.Title>
                {description && <RadixDialog.Description className="muted">{description}</RadixDialog.Description>}
              </div>
              {children && <div className="dialog-body stack">{children}</div>}
              {footer && <div className="dialog-footer">{footer}</div>}
            </form>
            <Button
              className="dialog-close button-icon"
              variant="ghost"
              size="small"
              icon={X}
              aria-label="Close"
              onClick={onClose}
            />
          </div>
        </RadixDialog.Content>
      </RadixDialog.Portal>
    </RadixDialog.Root>
  );
}

interface ConfirmDialogProps {
  title: string;
  confirmLabel: string;
  danger?: boolean;
  busy?: boolean;
  onConfirm(): void;
  onClose(): void;
  children: ReactNode;
}

export function ConfirmDialog({ title, confirmLabel, danger, busy, onConfirm, onClose, children }: ConfirmDialogProps) {
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant={danger ? 'danger' : 'primary'} busy={busy}>
        {confirmLabel}
      </Button>
    </>
  );
  return (
    <Dialog size="small" title={title} description={children} footer={footer} onSubmit={onConfirm} onClose={onClose} />
  );
}
