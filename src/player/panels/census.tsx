// How many objects of each type there are. It is the legend of the scene, and a way to an object without a pointer.
import type { VNode } from 'preact';
import type { AorObject } from '../../aor/entities/object.ts';
import { grouped } from '../../diagnostics/counts.ts';
import { Panel, type SessionProps } from './panel.tsx';

export function Census({ player, session: { run, scene } }: SessionProps): VNode | null {
  const tallies: { example: AorObject; count: number }[] = [];
  for (const object of run.population.objects())
    (tallies[object.$type.index] ??= { example: object, count: 0 }).count++;
  if (tallies.length === 0) return null;
  const inspect = ({ $id }: AorObject, chip: Element): void => {
    player.act(() => player.playback.instruments.select($id));
    chip.closest('aside')?.querySelector<HTMLElement>('[aria-label=Inspector] button')?.focus();
  };
  return (
    <Panel title="Objects">
      <div class="aorsim-chips">
        {Object.values(tallies).map(({ example, count }) => (
          <button
            key={example.$type.name}
            type="button"
            class="aorsim-row"
            title="Inspect one"
            onClick={({ currentTarget }) => inspect(example, currentTarget)}
          >
            <i style={{ backgroundColor: scene.colorOf(example, player.theme) }} />
            <span>{example.$type.name}</span> <b>{grouped(count)}</b>
          </button>
        ))}
      </div>
      {player.playback.instruments.selected === null && (
        <p class="aorsim-note">Click one to inspect it{run.spaceModel.kind !== 'none' && ', or drag it'}.</p>
      )}
    </Panel>
  );
}
