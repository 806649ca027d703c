// An open scenario: its text and problems beside its scene.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../diagnostics/counts.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { App } from '../app.ts';
import { baseName } from '../files/paths.ts';
import { canSaveFolder } from '../files/save.ts';
import { shortName } from '../project.ts';
import type { Work } from '../work.ts';
import { FileTabs, FileView } from './files.tsx';
import { Button, Holder, Icon, OpenButtons } from './parts.tsx';

const LAYOUTS = ['Text', 'Both', 'Scene'] as const;
const MOST_PROBLEMS = 100;

interface Props {
  readonly app: App;
  readonly work: Work;
}

function Keeping({ app, work: { draftId } }: Props): VNode {
  if (draftId === null) return <p>Edit it to make a draft</p>;
  const isDeleted = !app.drafts.get(draftId);
  if (!isDeleted && app.drafts.isStored(draftId)) return <p>Kept in this browser</p>;
  return (
    <p class="error" role="alert">
      {isDeleted
        ? 'This draft was deleted elsewhere. Edit or save it to keep it.'
        : 'This browser cannot keep the draft. Save it.'}
    </p>
  );
}

function Problem({ work, problem }: { work: Work; problem: Diagnostic }): VNode {
  const { severity, message, hint, file, line, step } = problem;
  const isHere = file === work.tabs.shown;
  return (
    <li>
      <button type="button" disabled={!work.tabs.paths.includes(file)} onClick={() => work.show(file, problem)}>
        <b class={severity}>{`${isHere ? 'Line' : `${baseName(file)}, line`} ${line}`}</b>
        <span>
          {`${severity === 'warning' ? 'Warning: ' : ''}${message}${step === undefined ? '' : ` (at step ${step})`}. `}
          <i>{hint}</i>
        </span>
      </button>
    </li>
  );
}

function tally(work: Work): string {
  if (!work.compilation) return 'Checking…';
  const counts = (['error', 'warning'] as const).flatMap((kind) => {
    const count = work.problems.filter(({ severity }) => severity === kind).length;
    return count === 0 ? [] : counted(count, kind);
  });
  return counts.join(', ') || 'No problems';
}

function TextPane({ work }: { work: Work }): VNode {
  const { problems, preview } = work;
  const isSceneStale = work.hasErrors && preview.program !== null && preview.state === 'live';
  return (
    <section class="text" aria-label="Text">
      <FileTabs work={work} />
      <FileView work={work} />
      {problems.length > 0 && (
        <ul class="problems" aria-label="Problems">
          {problems.slice(0, MOST_PROBLEMS).map((problem) => (
            <Problem work={work} problem={problem} />
          ))}
        </ul>
      )}
      <footer>
        <span role="status" class={problems.at(0)?.severity}>
          {tally(work)}
        </span>
        {isSceneStale && <span>The scene is from before the error</span>}
        <span id="keys" hidden={isSceneStale}>
          Ctrl-Space completes · Esc, then Tab leaves the text
        </span>
      </footer>
    </section>
  );
}

function sceneMessage({ preview, hasErrors }: Work): string | null {
  if (preview.state === 'hung') return 'This scenario was still starting when the page was last closed, so it waits.';
  if (preview.state === 'stopped') return 'The scenario is stopped.';
  return hasErrors && !preview.program ? 'The scene appears once the errors are mended.' : null;
}

function ScenePane({ work }: { work: Work }): VNode {
  const { preview } = work;
  const message = sceneMessage(work);
  return (
    <section class="scene" aria-label="Scene">
      <Holder element={preview.element} />
      {message !== null && (
        <div class="curtain">
          <p>{message}</p>
          {preview.state !== 'live' && (
            <Button name="Run it" icon="run" look="primary" onClick={() => preview.start()} />
          )}
        </div>
      )}
    </section>
  );
}

export function Workbench({ app, work }: Props): VNode {
  // On a phone, whoever picks a scenario from the gallery first wants to see it.
  const isToBeWatched = work.draftId === null && matchMedia('(max-width: 600px)').matches;
  const [layout, setLayout] = useState<(typeof LAYOUTS)[number]>(isToBeWatched ? 'Scene' : 'Both');
  const stop = (): void => work.preview.stop();
  return (
    <div class="workbench" data-layout={layout}>
      <header>
        <a class="button quiet" href="#" aria-label="Gallery" title="Gallery">
          <Icon name="gallery" />
        </a>
        <div class="name">
          <h1>{shortName(work.project.path) + (work.tabs.paths.length > 1 ? '' : '.xml')}</h1>
          <Keeping app={app} work={work} />
        </div>
        <div class="layouts" role="group" aria-label="Layout">
          {LAYOUTS.map((each) => (
            <button type="button" aria-pressed={each === layout} onClick={() => setLayout(each)}>
              {each}
            </button>
          ))}
        </div>
        <div class="buttons">
          <Button name="Stop" icon="stop" hint="Stop the scenario, whatever it is doing" onClick={stop} />
          <OpenButtons app={app} />
          <Button
            name="Save"
            icon="save"
            hint="Save the XML file, or with other files a zip (Ctrl-S)"
            onClick={() => work.save()}
          />
          {canSaveFolder && (
            <Button name="Save folder" icon="saveFolder" look="plain minor" onClick={() => void app.saveFolder(work)} />
          )}
          <Button
            name="Export page"
            icon="page"
            look="primary"
            hint="Save one HTML file that plays the scenario"
            onClick={() => void app.exportPage()}
          />
        </div>
      </header>
      <main>
        <TextPane work={work} />
        <ScenePane work={work} />
      </main>
    </div>
  );
}
