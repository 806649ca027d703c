// Starts the editor's page.
import { render } from 'preact';
import { App } from './app.ts';
import { takeOverFileGestures } from './files/dropped.ts';
import { Gallery } from './panels/gallery.tsx';
import galleryStyles from './panels/gallery.css';
import pageStyles from './panels/page.css';
import { Notice } from './panels/parts.tsx';
import { Workbench } from './panels/workbench.tsx';
import workbenchStyles from './panels/workbench.css';
import { pagePart, shortName, type Exhibit } from './project.ts';

const root = document.body.appendChild(document.createElement('div'));
const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const app = new App(JSON.parse(pagePart('gallery')) as Exhibit[], show);

function show(): void {
  const { work } = app;
  document.title = work ? `${shortName(work.project.path)} · aorsim` : 'aorsim';
  render(
    <>
      <style>{[pageStyles, galleryStyles, workbenchStyles].join('\n')}</style>
      {work ? <Workbench app={app} work={work} /> : <Gallery app={app} isDark={prefersDark.matches} />}
      <Notice app={app} />
    </>,
    root,
  );
}

takeOverFileGestures(
  (dropped) => void app.open(dropped),
  () => app.work?.save(),
);
// A page that comes back from the browser's cache has not heard what other tabs did meanwhile.
addEventListener('pageshow', ({ persisted }) => persisted && void app.followAddress());
addEventListener('hashchange', () => void app.followAddress());
prefersDark.addEventListener('change', show);
void app.followAddress();
