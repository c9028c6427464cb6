import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { create } from 'zustand';
import { errorInfo } from '../../shared/errors.ts';
import { Button } from './button.tsx';
import './overlays.css';

interface Toast {
  message: string;
  failed: boolean;
  action?: { label: string; run(): void };
}

const useToasts = create<Toast[]>(() => []);

function dismiss(one: Toast): void {
  useToasts.setState((all) => all.filter((other) => other !== one), true);
}

function show(one: Toast): void {
  // Newer news takes the place of older, but not of a failure or a chance to undo.
  const stays = (other: Toast) => other.action?.label === 'Undo' || (other.failed && other.message !== one.message);
  useToasts.setState((all) => [...all.filter(stays).slice(-2), one], true);
  setTimeout(() => dismiss(one), one.failed || one.action ? 12_000 : 4000);
}

export function toast(message: string, action?: Toast['action']): void {
  show({ message, action, failed: false });
}

/** What the user stopped is no failure, and shows nothing. */
export function toastError(error: unknown): void {
  const { code, message } = errorInfo(error);
  if (code !== 'stopped') show({ message, failed: true });
}

export function Toasts() {
  return (
    <div className="toasts no-print" role="status" aria-live="polite" aria-label="Notifications">
      {useToasts().map((one, index) => (
        <div key={index} className={`floating toast ${one.failed ? 'tone-danger' : 'tone-success'}`}>
          {one.failed ? <CircleAlert aria-hidden /> : <CircleCheck aria-hidden />}
          <span className="grow">{one.message}</span>
          {one.action && (
            <Button size="small" onClick={() => (dismiss(one), one.action?.run())}>
              {one.action.label}
            </Button>
          )}
          <Button
            className="button-icon"
            variant="ghost"
            size="small"
            icon={X}
            aria-label="Dismiss"
            onClick={() => dismiss(one)}
          />
        </div>
      ))}
    </div>
  );
}
