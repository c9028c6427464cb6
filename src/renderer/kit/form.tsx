import { RadioGroup, Switch as RadixSwitch } from 'radix-ui';
import type { LucideIcon } from 'lucide-react';
import { cloneElement, useId, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import './form.css';

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string | null;
  /** One Input, Textarea or Select. */
  children: ReactElement<ComponentProps<'input'>>;
}

export function Field({ label, hint, error, children }: FieldProps) {
  const id = useId();
  const help = error || hint;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, {
        id,
        'aria-invalid': Boolean(error),
        'aria-describedby': help ? `${id}help` : undefined,
      })}
      {help && (
        <p id={`${id}help`} className={error ? 'field-error small' : 'muted small'}>
          {help}
        </p>
      )}
    </div>
  );
}

export function Input({ className = '', ...rest }: ComponentProps<'input'>) {
  return <input className={`input ${className}`} autoComplete="off" {...rest} />;
}

export function Textarea({ className = '', ...rest }: ComponentProps<'textarea'>) {
  return <textarea className={`input ${className}`} rows={3} {...rest} />;
}

export function Select({ className = '', ...rest }: ComponentProps<'select'>) {
  return <select className={`input ${className}`} {...rest} />;
}

interface ToggleProps {
  label: ReactNode;
  hint?: ReactNode;
  checked: boolean;
  onChange(checked: boolean): void;
  disabled?: boolean;
}

export function Checkbox({ label, hint, checked, onChange, disabled }: ToggleProps) {
  return (
    <label className="checkbox">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      <span>
        {label}
        {hint && <span className="toggle-hint">{hint}</span>}
      </span>
    </label>
  );
}

/** A setting's row: label and hint on the left, the switch on the right. */
export function Switch({ label, hint, checked, onChange, disabled }: ToggleProps) {
  const id = useId();
  return (
    <div className="switch-row">
      <div className="grow">
        <label htmlFor={id}>{label}</label>
        <span id={`${id}hint`} className="toggle-hint">
          {hint}
        </span>
      </div>
      <RadixSwitch.Root
        id={id}
        className="switch"
        aria-describedby={`${id}hint`}
        checked={checked}
        disabled={disabled}
        onCheckedChange={onChange}
      >
        <RadixSwitch.Thumb />
      </RadixSwitch.Root>
    </div>
  );
}

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value;
  onChange(value: Value): void;
  options: readonly { value: Value; label: string; icon?: LucideIcon }[];
  /** Shows icons alone, with labels as their names. */
  compact?: boolean;
}

export function Segmented<Value extends string>({ label, value, onChange, options, compact }: SegmentedProps<Value>) {
  return (
    <RadioGroup.Root
      className="segmented"
      aria-label={label}
      value={value}
      onValueChange={(next) => onChange(next as Value)}
    >
      {options.map(({ icon: Icon, ...option }) => (
        <RadioGroup.Item key={option.value} value={option.value} title={compact ? option.label : undefined}>
          {Icon && <Icon aria-hidden />}
          <span className={compact ? 'visually-hidden' : undefined}>{option.label}</span>
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
