// The scene beside the text: the latest sound version of the scenario, in the player, in a sandbox.
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { Program } from './compiler/worker.ts';
import { withStorage } from './drafts.ts';
import type { Picked } from './files/dropped.ts';
import { resolvePath } from './files/paths.ts';
import type { Reply } from './sandbox/messages.ts';
import { Sandbox } from './sandbox/sandbox.ts';

/** Milliseconds between two questions about the run's faults and warnings. */
const PING_INTERVAL = 400;
/** Milliseconds. A start that has taken longer has got past the guards, which end a step sooner. */
const LONGEST_START = 5000;
const MOST_DIAGNOSTICS = 100;

/** Only the fields that the editor shows, each of its type. */
function distrusted(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.slice(0, MOST_DIAGNOSTICS).map(({ severity, code, message, hint, file, line, column, step }) => ({
    severity: severity === 'error' ? 'error' : 'warning',
    code: String(code),
    message: String(message),
    hint: hint && String(hint),
    file: String(file),
    line: Number(line) || 1,
    column: Number(column) || 1,
    step: Number(step) || 0,
  }));
}

function distrustedDrop(dropped: readonly Picked[] | string): Picked[] | string {
  if (typeof dropped === 'string') return dropped;
  return dropped.flatMap(({ path, file }) =>
    file instanceof File ? { path: resolvePath(String(path), ''), file } : [],
  );
}

export interface PreviewListener {
  readonly onChange: () => void;
  /** What the user has done on the scene, and meant for the editor. */
  readonly onDrop: (dropped: readonly Picked[] | string) => void;
  readonly onSave: () => void;
}

export class Preview {
  readonly element = Object.assign(document.createElement('div'), { className: 'frame' });
  /** `hung`: the page was last left while this scenario's initial state was being built. */
  state: 'live' | 'stopped' | 'hung';
  /** Of the run that is shown. */
  diagnostics: Diagnostic[] = [];
  program: Program | null = null;
  private sandbox: Sandbox | null = null;
  /** The frame gets one program at a time, so that a slow one does not pile up its successors. */
  private sent: Program | null = null;
  private isBuilding = false;
  private sentAt = 0;
  private readonly timer = setInterval(() => this.isBuilding || this.sandbox?.send({ kind: 'ping' }), PING_INTERVAL);
  private readonly mark: string;
  private readonly listener: PreviewListener;

  constructor(path: string, listener: PreviewListener) {
    this.mark = `aorsim-building-${path}`;
    this.listener = listener;
    this.state = withStorage((storage) => storage.getItem(this.mark)) ? 'hung' : 'live';
    addEventListener('pagehide', this.onLeave);
  }

  show(program: Program): void {
    this.program = program;
    this.update();
  }

  start(): void {
    this.state = 'live';
    this.update();
    this.listener.onChange();
  }

  /** Where the frame has a process of its own, this ends whatever it is doing. */
  stop(): void {
    this.sandbox?.destroy();
    if (this.isBuilding) this.setBuilding(false);
    this.sandbox = this.sent = null;
    this.diagnostics = [];
    this.state = 'stopped';
    this.listener.onChange();
  }

  destroy(): void {
    clearInterval(this.timer);
    removeEventListener('pagehide', this.onLeave);
    this.stop();
  }

  private update(): void {
    const { program } = this;
    if (this.state !== 'live' || this.isBuilding || !program || program.model === this.sent?.model) return;
    this.sandbox ??= new Sandbox(this.element, 'Scene', (reply) => this.hear(reply));
    this.sent = program;
    this.sentAt = performance.now();
    this.diagnostics = [];
    this.setBuilding(true);
    this.sandbox.send({ kind: 'show', model: program.model });
  }

  /** Guards end loops, but not a regular expression that backtracks for ever. Such a hang must not come back. */
  private setBuilding(isBuilding: boolean): void {
    this.isBuilding = isBuilding;
    withStorage((storage) => (isBuilding ? storage.setItem(this.mark, 'yes') : storage.removeItem(this.mark)));
  }

  private readonly onLeave = (): void => {
    if (this.isBuilding && performance.now() - this.sentAt < LONGEST_START) this.setBuilding(false);
  };

  private hear(reply: Reply): void {
    if (reply.kind === 'save') this.listener.onSave();
    else if (reply.kind === 'drop') this.listener.onDrop(distrustedDrop(reply.dropped));
    else if (reply.kind === 'shown') {
      this.setBuilding(false);
      this.update();
    } else if (reply.kind === 'pong' && !this.isBuilding) {
      const diagnostics = distrusted(reply.diagnostics);
      if (JSON.stringify(diagnostics) === JSON.stringify(this.diagnostics)) return;
      this.diagnostics = diagnostics;
      this.listener.onChange();
    }
  }
}
