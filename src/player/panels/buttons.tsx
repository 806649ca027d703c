// Buttons, and the icons on them.
import type { VNode } from 'preact';

/** Paths on a square of 24. */
const ICONS = {
  play: 'M8 5.5v13l10.5-6.5z',
  pause: 'M7.5 6h2.5v12h-2.5zM14 6h2.5v12h-2.5z',
  step: 'M6.5 6.5v11l8.5-5.5zM18 6v12',
  reset: 'M5 12a7 7 0 1 0 2.2-5.1L5 9M5 4.5v4.5h4.5',
  seed: 'M7 4.5h10a2.5 2.5 0 0 1 2.5 2.5v10a2.5 2.5 0 0 1-2.5 2.5h-10a2.5 2.5 0 0 1-2.5-2.5v-10a2.5 2.5 0 0 1 2.5-2.5M8.4 8.4h.6v.6h-.6zM11.7 11.7h.6v.6h-.6zM15 15h.6v.6H15z',
  plus: 'M12 6v12M6 12h12',
  minus: 'M6 12h12',
  whole: 'M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4',
  eye: 'M3 12c4.5-8 13.5-8 18 0-4.5 8-13.5 8-18 0M14.5 12a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0',
  spark: 'M12 4v4M12 16v4M4 12h4M16 12h4M6.5 6.5 9 9M15 15l2.5 2.5M17.5 6.5 15 9M9 15l-2.5 2.5',
  moon: 'M19 14.5A7.5 7.5 0 0 1 9.5 5a7.5 7.5 0 1 0 9.5 9.5',
};

interface ButtonProps {
  /** Its accessible name. */
  readonly name: string;
  readonly icon: keyof typeof ICONS;
  readonly onClick: () => void;
  /** `quiet` shows only the icon. */
  readonly look?: 'primary' | 'plain' | 'quiet';
  readonly shortcut?: string;
  readonly isPressed?: boolean;
  readonly isDisabled?: boolean;
}

export function Button({ name, icon, onClick, look = 'quiet', shortcut, isPressed, isDisabled }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={`aorsim-button aorsim-${look}`}
      aria-label={name}
      aria-pressed={isPressed}
      title={shortcut ? `${name} (${shortcut})` : name}
      disabled={isDisabled}
      onClick={onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
      {look !== 'quiet' && <span>{name}</span>}
    </button>
  );
}
