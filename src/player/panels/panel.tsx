// A titled part of the columns beside the scene. One that is folded away costs nothing.
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Player } from '../player.ts';
import type { Session } from '../session.ts';

export interface SessionProps {
  readonly player: Player;
  readonly session: Session;
}

interface PanelProps {
  readonly title: string;
  /** Buttons beside the title. */
  readonly tools?: ComponentChildren;
  /** At first. */
  readonly isFolded?: boolean;
  readonly children: ComponentChildren;
}

export function Panel({ title, tools, isFolded = false, children }: PanelProps): VNode {
  const [isOpen, setOpen] = useState(!isFolded);
  return (
    <section class="aorsim-panel" aria-label={title}>
      <header>
        <h2>
          <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {title}
          </button>
        </h2>
        {isOpen && tools}
      </header>
      {isOpen && children}
    </section>
  );
}
