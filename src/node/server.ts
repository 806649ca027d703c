// Serves one page on a loopback address, and has the browser reload when the files behind it are saved.
import { unwatchFile, watchFile } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

const HOST = '127.0.0.1';
/** Polling sees a save however an editor makes it, also by replacing the file. */
const POLL_MS = 150;

/** Makes the page with `extra` at the end of its body, and calls `watch` for each file or folder that it depends on. */
export type PageMaker = (extra: string, watch: (path: string) => void) => Promise<string> | string;

/** The stream names the present build, so a page that has missed a save still learns of it. */
const reloader = (version: string): string =>
  `<script>new EventSource('/changes').onmessage = (e) => e.data === '${version}' || location.reload();</script>`;

class Site {
  page: Promise<string> | string = '';
  version = '';
  readonly listeners = new Set<ServerResponse>();
  private readonly makePage: PageMaker;
  private readonly watched = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(makePage: PageMaker) {
    this.makePage = makePage;
  }

  build(): void {
    this.version = crypto.randomUUID();
    this.page = this.makePage(reloader(this.version), (path) => this.watch(path));
    for (const listener of this.listeners) listener.write(`data: ${this.version}\n\n`);
  }

  close(): void {
    for (const path of this.watched) unwatchFile(path);
  }

  private watch(path: string): void {
    if (this.watched.has(path)) return;
    this.watched.add(path);
    watchFile(path, { interval: POLL_MS }, () => {
      // One save may change a file and its folder.
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.build(), 20);
    });
  }
}

async function respond(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const send = (status: number, type: string): ServerResponse =>
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store' });
  // A site that points its own name at this machine must not be able to read the scenario.
  const port = request.socket.localPort === 80 ? '' : `:${request.socket.localPort}`;
  const isOurName = [HOST, 'localhost'].some((name) => request.headers.host === name + port);
  const route = request.url?.split('?')[0];
  if (!isOurName) send(403, 'text/plain').end('This server answers only to its own address.\n');
  else if (route === '/') send(200, 'text/html').end(await site.page);
  else if (route !== '/changes') send(404, 'text/plain').end('There is nothing here.\n');
  else {
    send(200, 'text/event-stream').write(`data: ${site.version}\n\n`);
    site.listeners.add(response.on('close', () => site.listeners.delete(response)));
  }
}

/** Resolves to the address, once it is listening. Port 0 is any free one. */
export async function serve(makePage: PageMaker, port: number): Promise<string> {
  const site = new Site(makePage);
  const server = createServer((request, response) => void respond(site, request, response));
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, HOST, resolve));
  try {
    site.build();
  } catch (error) {
    site.close();
    server.close();
    throw error;
  }
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}
