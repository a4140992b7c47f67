import { Component, type ReactNode } from 'react';
import { Fault } from './controls.tsx';

interface GuardProps {
  /** A new one is given a new try. */
  readonly version: unknown;
  readonly children: ReactNode;
}

/** A page that fails must not take Undo and the project's download with it. */
export class Guard extends Component<GuardProps, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override componentDidUpdate({ version }: GuardProps, before: { error?: Error }): void {
    if (before.error && version !== this.props.version) this.setState({ error: undefined });
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <Fault>{`This page cannot be shown (${error.message}). Your work is kept: undo, or try another page.`}</Fault>
    );
  }
}
