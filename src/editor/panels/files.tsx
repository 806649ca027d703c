// The tabs of a project's files, and the file that is shown.
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { flawOfName } from '../files/paths.ts';
import type { Work } from '../work.ts';
import { Button, Holder } from './parts.tsx';

interface Props {
  readonly work: Work;
}

/** Asks until the name will do. Null if the user gives up. */
function askName(question: string, name: string, flawOf: (name: string) => string | null): string | null {
  const answer = prompt(question, name)?.trim();
  if (answer === undefined) return null;
  const flaw = flawOf(answer);
  return flaw === null ? answer : askName(flaw, answer, flawOf);
}

function add(work: Work): void {
  const taken = work.tabs.paths.map((path) => work.nameOf(path));
  const question = 'The name of the new file, such as rules.js, people.csv or parts/types.xml:';
  const name = askName(question, '', (each) => flawOfName(each, taken));
  if (name !== null) work.addFile(name);
}

function rename(work: Work): void {
  const { shown, paths } = work.tabs;
  const taken = paths.filter((path) => path !== shown).map((path) => work.nameOf(path));
  const flawOf = (name: string): string | null =>
    shown === work.project.path && !/^[^\\/]+\.xml$/i.test(name)
      ? "The scenario's name ends in .xml, and has no folder."
      : flawOfName(name, taken);
  const name = askName(`The new name of ${work.nameOf(shown)}:`, work.nameOf(shown), flawOf);
  if (name !== null) work.rename(shown, name);
}

function remove(work: Work): void {
  const { shown } = work.tabs;
  if (confirm(`Delete ${work.nameOf(shown)} from the project? This cannot be undone.`))
    work.edit({ files: { [shown]: null } });
}

export function FileTabs({ work }: Props): VNode {
  const { paths, shown } = work.tabs;
  const list = useRef<HTMLDivElement>(null);
  const faulty = new Set(work.problems.flatMap(({ severity, file }) => (severity === 'error' ? file : [])));
  useEffect(
    () =>
      void list.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
    [shown],
  );
  return (
    <div class="files">
      <div role="tablist" aria-label="Files" ref={list}>
        {paths.map((path) => (
          <button
            key={path}
            type="button"
            role="tab"
            class={faulty.has(path) ? 'error' : undefined}
            aria-selected={path === shown}
            onClick={() => work.show(path)}
          >
            {work.nameOf(path)}
          </button>
        ))}
      </div>
      <Button name="New file" icon="plus" look="quiet" onClick={() => add(work)} />
      <Button name="Rename file" icon="rename" look="quiet" onClick={() => rename(work)} />
      {shown !== work.project.path && (
        <Button name="Delete file" icon="remove" look="quiet" onClick={() => remove(work)} />
      )}
    </div>
  );
}

export function FileView({ work }: Props): VNode {
  const { editor, content, shown } = work.tabs;
  if (editor) return <Holder element={editor.element} />;
  return (
    <div class="exhibit" key={shown}>
      {content.kind === 'image' && <img src={content.address} alt={work.nameOf(shown)} />}
      {content.kind === 'audio' && <audio src={content.address} controls />}
      {content.kind === 'other' && <p>{content.reason}, so it is kept as it is, and cannot be edited here.</p>}
      <p>To replace it, open a file of the same name.</p>
    </div>
  );
}
