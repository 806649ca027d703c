// The page's side of the compiler's worker.
import type { Name } from '../../syntax/cursor.ts';
import { pagePart, type Project } from '../project.ts';
import type { Compilation, Job, Question } from './worker.ts';

export class Compiler {
  private readonly worker = new Worker(
    URL.createObjectURL(new Blob([pagePart('compiler')], { type: 'text/javascript' })),
  );
  private queue: Promise<unknown> = Promise.resolve();

  compile({ path, text, attachments }: Project): Promise<Compilation> {
    return this.send<Compilation>({ compile: { path, text, attachments } }, (reason) => {
      const problem = { code: 'internal', message: `aorsim itself failed: ${reason}`, file: path, line: 1, column: 1 };
      return { diagnostics: [{ severity: 'error', ...problem }], program: null, read: [], missed: [] };
    });
  }

  complete(question: Question): Promise<Name[]> {
    return this.send<Name[]>({ complete: question }, () => []);
  }

  /** One at a time, in the order of the calls. */
  private send<T>(job: Job, afterFailure: (reason: string) => T): Promise<T> {
    const answer = (resolve: (outcome: T) => void): void => {
      this.worker.onmessage = ({ data }: MessageEvent<T>) => resolve(data);
      this.worker.onerror = ({ message }) => resolve(afterFailure(message));
      this.worker.postMessage(job);
    };
    const outcome = this.queue.then(() => new Promise(answer));
    this.queue = outcome;
    return outcome;
  }
}
