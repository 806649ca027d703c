// A frame in which scenarios run. It has an origin of its own, and no network.
import { htmlPage, inlineScript } from '../../compiler/page.ts';
import { pagePart } from '../project.ts';
import type { Reply, Request } from './messages.ts';

export class Sandbox {
  readonly frame = document.createElement('iframe');
  private readonly lifetime = new AbortController();
  private readonly ready: Promise<void>;

  /** A reply comes from where the scenario runs, so `onReply` may trust nothing in it. */
  constructor(parent: Element, title: string, onReply: (reply: Reply) => void) {
    const { frame, lifetime } = this;
    this.ready = new Promise((resolve) => {
      const listener = ({ source, data }: MessageEvent<Reply | null>): void => {
        if (source !== frame.contentWindow || !data) return;
        if (data.kind === 'ready') resolve();
        else onReply(data);
      };
      addEventListener('message', listener, { signal: lifetime.signal });
    });
    frame.title = title;
    // The player has downloads, and forms that it handles itself. The policy lets none be sent.
    frame.sandbox.add('allow-scripts', 'allow-downloads', 'allow-forms');
    const body = inlineScript(pagePart('kit'), 'id="kit"') + inlineScript('aorsimKit.serveEditor()');
    frame.srcdoc = htmlPage(title, body);
    parent.append(frame);
  }

  send(request: Request): void {
    void this.ready.then(() => this.frame.contentWindow?.postMessage(request, '*'));
  }

  destroy(): void {
    this.lifetime.abort();
    this.frame.remove();
  }
}
