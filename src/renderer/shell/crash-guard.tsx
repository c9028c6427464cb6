import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { errorInfo } from '../../shared/errors.ts';
import { Button, EmptyState } from '../kit/index.ts';

export function Crashed({ error }: { error: unknown }) {
  return (
    <EmptyState
      icon={CircleAlert}
      title="This could not be shown"
      action={<Button onClick={() => location.reload()}>Reload the window</Button>}
    >
      {errorInfo(error).message}
    </EmptyState>
  );
}

/** Keeps a fault in one part from blanking the window. */
export class CrashGuard extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    return this.state.error ? <Crashed error={this.state.error} /> : this.props.children;
  }
}
