// Small parts that the gallery and the workbench share.
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { App } from '../app.ts';
import { pickedFrom } from '../files/dropped.ts';

/** Paths on a square of 24. */
const ICONS = {
  gallery: 'M5 5h5.5v5.5H5zM13.5 5H19v5.5h-5.5zM5 13.5h5.5V19H5zM13.5 13.5H19V19h-5.5z',
  plus: 'M12 6v12M6 12h12',
  open: 'M13 4H7a1 1 0 0 0-1 1v14a1 1 0 0 0 1 1h10a1 1 0 0 0 1-1V9zM13 4v5h5',
  save: 'M12 4.5v10M8 11l4 4 4-4M5 19h14',
  page: 'M13 5h6v6M19 5l-8 8M17 15v3a1 1 0 0 1-1 1H6a1 1 0 0 1-1-1V8a1 1 0 0 1 1-1h3',
  stop: 'M7 7h10v10H7z',
  run: 'M8 5.5v13l10.5-6.5z',
  remove: 'M5 7h14M10 4.5h4M7 7l1 12h8l1-12',
  openFolder: 'M4 17V7a1 1 0 0 1 1-1h4.5l2 2.5H17a1 1 0 0 1 1 1V11M4 17l2.5-6H21l-2.5 7H5z',
  saveFolder:
    'M4 7a1 1 0 0 1 1-1h4.5l2 2.5H19a1 1 0 0 1 1 1V17a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1zM12 11v4.5M10 13.5l2 2 2-2',
  rename: 'M5 19l1-4L16 5l3 3L9 18zM14 7l3 3',
  close: 'M7 7l10 10M17 7 7 17',
};

export function Icon({ name }: { name: keyof typeof ICONS }): VNode {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  readonly name: string;
  readonly icon: keyof typeof ICONS;
  readonly onClick: () => void;
  /** `quiet` shows only the icon, and `minor` gives way in a narrow window. */
  readonly look?: 'primary' | 'plain' | 'plain minor' | 'quiet';
  readonly hint?: string;
}

export function Button({ name, icon, onClick, look = 'plain', hint = name }: ButtonProps): VNode {
  return (
    <button type="button" class={`button ${look}`} aria-label={name} title={hint} onClick={onClick}>
      <Icon name={icon} />
      {look !== 'quiet' && <span>{name}</span>}
    </button>
  );
}

function Chooser({
  app,
  isForFolder,
  ...button
}: Omit<ButtonProps, 'onClick'> & { app: App; isForFolder?: boolean }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    void app.open(pickedFrom(currentTarget.files ?? []));
    // Or else the same file could not be chosen twice.
    currentTarget.value = '';
  };
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input ref={input} type="file" multiple hidden {...{ webkitdirectory: isForFolder }} onChange={onChange} />
    </>
  );
}

export function OpenButtons({ app }: { app: App }): VNode {
  return (
    <>
      <Chooser app={app} name="Open" icon="open" hint="Open a scenario or a zip, or add files to this project" />
      <Chooser app={app} name="Open folder" icon="openFolder" look="plain minor" isForFolder />
    </>
  );
}

/** Holds an element that is drawn by something else. */
export function Holder({ element }: { element: HTMLElement }): VNode {
  const hold = (holder: HTMLElement | null): void => {
    if (holder && element.parentNode !== holder) holder.replaceChildren(element);
  };
  return <div class="holder" ref={hold} />;
}

export function Notice({ app }: { app: App }): VNode | null {
  if (app.notice === null) return null;
  return (
    <div class="notice" role="alert">
      <p>{app.notice}</p>
      <Button name="Dismiss" icon="close" look="quiet" onClick={() => app.tell(null)} />
    </div>
  );
}
