// Keeps the keys with the player. A control holds on to them only for a user who has come to it by keyboard.

const TEXT_BOX = 'textarea, input:not([type=range], [type=checkbox], [type=radio])';

export class Focus {
  private readonly root: HTMLElement;
  /** What has last moved the focus. */
  private lead: 'pointer' | 'tab' | null = null;
  private last: Element | null = null;

  constructor(root: HTMLElement, signal: AbortSignal) {
    const changes = new MutationObserver(() => this.recover());
    this.root = root;
    root.addEventListener('pointerdown', () => (this.lead = 'pointer'), { capture: true });
    root.ownerDocument.addEventListener('keydown', ({ key }) => key === 'Tab' && (this.lead = 'tab'), { signal });
    root.addEventListener('focusin', ({ target }) => (this.last = target as Element));
    root.addEventListener('keydown', (event) => event.key === 'Enter' && this.onEnter(event));
    changes.observe(root, { subtree: true, childList: true, attributeFilter: ['disabled', 'hidden'] });
    signal.addEventListener('abort', () => changes.disconnect());
  }

  /** Whether the control that a key is aimed at keeps it from a game. */
  keepsFromGame(target: Element): boolean {
    const isInOwnForm = this.root.contains(target.closest('form'));
    return isInOwnForm || target.matches(TEXT_BOX) || (this.lead === 'tab' && target.matches('input, select, summary'));
  }

  /** The same, from the player's shortcuts. */
  keepsFromShortcuts(target: Element, key: string): boolean {
    const isArrow = key.startsWith('Arrow');
    if (target.matches(TEXT_BOX) || (isArrow && target.closest('aside, input, select, [role=log]'))) return true;
    return (
      this.lead !== 'pointer' &&
      target.matches(key === ' ' ? 'select, button, summary, input:not([type=range])' : 'select')
    );
  }

  /** From a control whose key has been taken, since a browser may still act on its release. */
  takeFrom(target: Element): void {
    if (this.lead !== 'tab' && target.matches('input, select, button, summary'))
      this.root.focus({ preventScroll: true });
  }

  /** It must not send a form of the page around the player. Leaving a box commits its value, and frees the keys. */
  private onEnter(event: KeyboardEvent): void {
    const { target } = event;
    if (!(target instanceof HTMLInputElement) || this.root.contains(target.form)) return;
    if (target.form) event.preventDefault();
    this.takeFrom(target);
  }

  /** A control that has gone, or is disabled, would take the keys with it. */
  private recover(): void {
    const { last, root } = this;
    if (!last || (last.isConnected && !last.matches(':disabled') && !last.closest('[hidden]'))) return;
    const { activeElement, body } = root.ownerDocument;
    this.last = null;
    if (root.ownerDocument.hasFocus() && (activeElement === body || activeElement === last))
      root.focus({ preventScroll: true });
  }
}
