import { ChevronRight } from 'lucide-react';
import { Tabs as RadixTabs } from 'radix-ui';
import { useState, type ComponentProps, type ReactNode } from 'react';
import './layout.css';

interface PageProps {
  title: string;
  subtitle?: ReactNode;
  actions?: ReactNode;
  /** `narrow` and `wide` scroll and are padded; `full` hands the whole pane to the children. */
  width?: 'narrow' | 'wide' | 'full';
  children: ReactNode;
}

export function Page({ title, subtitle, actions, width = 'narrow', children }: PageProps) {
  return (
    <div className="page">
      <div className="page-header">
        <h1 className="truncate">{title}</h1>
        <span className="grow truncate muted">{subtitle}</span>
        <div className="row no-print">{actions}</div>
      </div>
      <div className={`page-body page-${width}`}>{children}</div>
    </div>
  );
}

interface SectionProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Section({ title, description, actions, children }: SectionProps) {
  return (
    <section className="section stack" aria-label={title}>
      <div className="row">
        <div className="grow">
          <h2>{title}</h2>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

export function Card({ className = '', ...rest }: ComponentProps<'div'>) {
  return <div className={`card ${className}`} {...rest} />;
}

interface TabsProps<Value extends string> {
  label: string;
  value: Value;
  onChange(value: Value): void;
  tabs: readonly { value: Value; label: ReactNode }[];
  /** The chosen tab's content. */
  children: ReactNode;
}

export function Tabs<Value extends string>({ label, value, onChange, tabs, children }: TabsProps<Value>) {
  return (
    <RadixTabs.Root className="tabs" value={value} onValueChange={(next) => onChange(next as Value)}>
      <RadixTabs.List className="tabs-list" aria-label={label}>
        {tabs.map((tab) => (
          <RadixTabs.Trigger key={tab.value} value={tab.value}>
            {tab.label}
          </RadixTabs.Trigger>
        ))}
      </RadixTabs.List>
      <RadixTabs.Content className="tabs-content" value={value}>
        {children}
      </RadixTabs.Content>
    </RadixTabs.Root>
  );
}

/** Folded away, and not rendered until opened. */
export function Disclosure({ title, children }: { title: ReactNode; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="disclosure" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight aria-hidden />
        {title}
      </summary>
      {open && <div className="stack">{children}</div>}
    </details>
  );
}
