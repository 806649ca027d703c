// How many objects of each type there are. It is the legend of the scene too.
import type { VNode } from 'preact';
import type { AorObject } from '../../aor/object.ts';
import type { Theme } from '../../view/theme.ts';
import type { Session } from '../session.ts';

export function Census({ session: { run, scene }, theme }: { session: Session; theme: Theme }): VNode | null {
  const tallies: { example: AorObject; count: number }[] = [];
  for (const object of run.population.objects())
    (tallies[object.$type.index] ??= { example: object, count: 0 }).count++;
  if (tallies.length === 0) return null;
  return (
    <section aria-label="Objects">
      <h2>Objects</h2>
      <ul class="aorsim-chips">
        {Object.values(tallies).map(({ example, count }) => (
          <li key={example.$type.name} class="aorsim-row">
            <i style={{ backgroundColor: scene.colorOf(example, theme) }} />
            <span>{example.$type.name}</span>
            <b>{count.toLocaleString('en')}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}
