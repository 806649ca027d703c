// The page's side of the compiler's worker.
import { pagePart, type Project } from '../project.ts';
import type { Compilation } from './worker.ts';

export class Compiler {
  private readonly worker = new Worker(
    URL.createObjectURL(new Blob([pagePart('compiler')], { type: 'text/javascript' })),
  );
  private queue: Promise<unknown> = Promise.resolve();

  /** One at a time, in the order of the calls. */
  compile(project: Project): Promise<Compilation> {
    const compilation = this.queue.then(() => this.send(project));
    this.queue = compilation;
    return compilation;
  }

  private send({ path, text, attachments }: Project): Promise<Compilation> {
    return new Promise((resolve) => {
      this.worker.onmessage = ({ data }: MessageEvent<Compilation>) => resolve(data);
      this.worker.onerror = (event) => {
        const problem = { code: 'internal', message: `aorsim itself failed: ${event.message}` };
        resolve({ diagnostics: [{ severity: 'error', ...problem, file: path, line: 1, column: 1 }], program: null });
      };
      this.worker.postMessage({ path, text, attachments });
    });
  }
}
