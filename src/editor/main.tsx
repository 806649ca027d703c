// Starts the editor's page.
import { render } from 'preact';
import { App } from './app.ts';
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

function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === 'drop') void app.open([...event.dataTransfer.files]);
}

// Ahead of CodeMirror, which would paste a dropped file into the text.
addEventListener('dragover', onDrag, { capture: true });
addEventListener('drop', onDrag, { capture: true });
addEventListener('keydown', (event) => {
  if (!app.work || !(event.ctrlKey || event.metaKey) || event.key !== 's') return;
  event.preventDefault();
  app.work.save();
});
addEventListener('hashchange', () => void app.followAddress());
prefersDark.addEventListener('change', show);
void app.followAddress();
