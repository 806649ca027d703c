// Buttons, and the icons on them.
import type { VNode } from 'preact';

/** Paths on a square of 24. */
const ICONS = {
  play: 'M8 5.5v13l10.5-6.5z',
  pause: 'M7.5 6h2.5v12h-2.5zM14 6h2.5v12h-2.5z',
  step: 'M6.5 6.5v11l8.5-5.5zM18 6v12',
  back: 'M17.5 6.5v11L9 12zM6 6v12',
  reset: 'M5 12a7 7 0 1 0 2.2-5.1L5 9M5 4.5v4.5h4.5',
  seed: 'M7 4.5h10a2.5 2.5 0 0 1 2.5 2.5v10a2.5 2.5 0 0 1-2.5 2.5h-10a2.5 2.5 0 0 1-2.5-2.5v-10a2.5 2.5 0 0 1 2.5-2.5M8.4 8.4h.6v.6h-.6zM11.7 11.7h.6v.6h-.6zM15 15h.6v.6H15z',
  plus: 'M12 6v12M6 12h12',
  minus: 'M6 12h12',
  whole: 'M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4',
  eye: 'M3 12c4.5-8 13.5-8 18 0-4.5 8-13.5 8-18 0M14.5 12a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0',
  spark: 'M12 4v4M12 16v4M4 12h4M16 12h4M6.5 6.5 9 9M15 15l2.5 2.5M17.5 6.5 15 9M9 15l-2.5 2.5',
  trail: 'M4 19c1-5 3-8 6-10M12.5 7.7h.1M20 7a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0',
  arrow: 'M5 19 19 5M11 5h8v8',
  force: 'M3 12h10M9.5 8.5 13 12l-3.5 3.5M16 7h5v10h-5z',
  tag: 'M6 7V5.5h12V7M12 5.5v13M9.5 18.5h5',
  grid: 'M4 9h16M4 15h16M9 4v16M15 4v16',
  waves: 'M4 7c5-4 11 4 16 0M4 12c5-4 11 4 16 0M4 17c5-4 11 4 16 0',
  follow: 'M12 3v4M12 17v4M3 12h4M17 12h4M18 12a6 6 0 1 1-12 0 6 6 0 0 1 12 0',
  graph: 'M4.5 5v14H20M8 15l3.5-5 3 3L19 7',
  close: 'M7 7l10 10M17 7 7 17',
  left: 'M14.5 6.5 9 12l5.5 5.5',
  right: 'M9.5 6.5 15 12l-5.5 5.5',
  download: 'M12 4.5V15M7.5 10.5 12 15l4.5-4.5M5 19h14',
  camera: 'M4 8h4l1.5-2.5h5L16 8h4v10.5H4zM15 13a3 3 0 1 1-6 0 3 3 0 0 1 6 0',
  console: 'M5 7l5 5-5 5M12.5 17.5H19',
  moon: 'M19 14.5A7.5 7.5 0 0 1 9.5 5a7.5 7.5 0 1 0 9.5 9.5',
};

export type Icon = keyof typeof ICONS;

interface ButtonProps {
  /** Its accessible name. */
  readonly name: string;
  readonly icon: Icon;
  readonly onClick: () => void;
  /** `square`, `quiet` and `tiny` show only the icon, and so does `tool` where room is short. */
  readonly look?: 'primary' | 'square' | 'tool' | 'link' | 'quiet' | 'tiny';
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
      {['primary', 'tool', 'link'].includes(look) && <span>{name}</span>}
    </button>
  );
}
