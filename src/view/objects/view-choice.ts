// Which of a scenario's views an object gets.
import type { AorObject } from '../../aor/entities/object.ts';
import type { ObjectView } from '../../scenario/user-interface/types.ts';

type Viewed = Pick<AorObject, '$id'> & { readonly $type: Pick<AorObject['$type'], 'lineage' | 'isPhysical'> };

/** By id, else by the nearest type that has one. Among equals the last wins. */
export function chooseView(views: readonly ObjectView[], { $id, $type }: Viewed): ObjectView | null {
  const fitting = views.filter(({ isPhysical }) => $type.isPhysical || !isPhysical);
  const byId = fitting.findLast(({ ids }) => ids && $id >= ids[0] && $id <= ids[1]);
  if (byId) return byId;
  for (const typeName of $type.lineage) {
    const byType = fitting.findLast(({ type, ids }) => type === typeName && !ids);
    if (byType) return byType;
  }
  return null;
}
