// Serves one scenario's page on a loopback address, and has the browser reload when its files are saved.
import { unwatchFile, watchFile } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { translate } from '../compiler/compile.ts';
import { ScenarioError, type Diagnostic } from '../diagnostics/diagnostic.ts';
import { bundlePage, escapeHtml, htmlPage } from './bundle.ts';
import { LOCAL_FILES, readSource, scenarioPath } from './files.ts';
import { formatDiagnostics } from './format.ts';

const HOST = '127.0.0.1';
/** Polling sees a save however an editor makes it, also by replacing the file. */
const POLL_MS = 150;

export interface ServeOptions {
  /** 0 for any free one. */
  readonly port: number;
  /** Told after each build. */
  readonly onBuild: (diagnostics: readonly Diagnostic[]) => void;
}

/** The stream names the present build, so a page that has missed a save still learns of it. */
const reloader = (version: string): string =>
  `<script>new EventSource('/changes').onmessage = (e) => e.data === '${version}' || location.reload();</script>`;

function errorPage(diagnostics: readonly Diagnostic[], extra: string): string {
  const style = 'margin:2rem auto;max-width:70rem;padding:0 1rem;font-family:system-ui,sans-serif';
  const report = `<pre style="overflow:auto;line-height:1.45">${escapeHtml(formatDiagnostics(diagnostics))}</pre>`;
  return htmlPage(
    'The scenario has errors',
    `<main style="${style}"><h1>The scenario has errors</h1><p>This page reloads when you save.</p>${report}</main>${extra}`,
  );
}

class Site {
  page: Promise<string>;
  version = '';
  readonly listeners = new Set<ServerResponse>();
  private readonly path: string;
  private readonly onBuild: ServeOptions['onBuild'];
  private readonly watched = new Set<string>();

  constructor(path: string, onBuild: ServeOptions['onBuild']) {
    this.path = path;
    this.onBuild = onBuild;
    this.page = this.build();
  }

  close(): void {
    for (const file of this.watched) unwatchFile(file);
  }

  private watch(file: string): void {
    if (this.watched.has(file)) return;
    this.watched.add(file);
    watchFile(file, { interval: POLL_MS }, () => {
      this.page = this.build();
      for (const listener of this.listeners) listener.write(`data: ${this.version}\n\n`);
    });
  }

  private async build(): Promise<string> {
    const extra = reloader((this.version = crypto.randomUUID()));
    const read = (file: string): Uint8Array => {
      this.watch(file);
      return LOCAL_FILES.read(file);
    };
    this.watch(this.path);
    try {
      const translation = translate({ ...readSource(this.path), files: { ...LOCAL_FILES, read } });
      this.onBuild(translation.warnings);
      return await bundlePage(translation, { minify: true }, extra);
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
      this.onBuild(error.diagnostics);
      return errorPage(error.diagnostics, extra);
    }
  }
}

async function respond(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const send = (status: number, type: string): ServerResponse =>
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store' });
  // A site that points its own name at this machine must not be able to read the scenario.
  const isOurName = [HOST, 'localhost'].some((name) => request.headers.host === `${name}:${request.socket.localPort}`);
  const route = request.url?.split('?')[0];
  if (!isOurName) send(403, 'text/plain').end('This server answers only to its own address.\n');
  else if (route === '/') send(200, 'text/html').end(await site.page);
  else if (route !== '/changes') send(404, 'text/plain').end('There is nothing here.\n');
  else {
    send(200, 'text/event-stream').write(`data: ${site.version}\n\n`);
    site.listeners.add(response.on('close', () => site.listeners.delete(response)));
  }
}

/** Resolves to the address, once it is listening. */
export function serve(given: string, { port, onBuild }: ServeOptions): Promise<string> {
  // A file that is not there is a mistake in the command, and not something to wait for.
  readSource(given);
  const site = new Site(scenarioPath(given), onBuild);
  const server = createServer((request, response) => void respond(site, request, response));
  return new Promise((resolve, reject) => {
    server.once('error', (error) => {
      site.close();
      reject(error);
    });
    server.listen(port, HOST, () => resolve(`http://${HOST}:${(server.address() as AddressInfo).port}/`));
  });
}
