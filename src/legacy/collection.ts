// A collection of AORSL 0.8: a list of objects for the whole run.
import { addAccessors } from '../aor/entities/entity.ts';
import { List } from '../aor/entities/list.ts';
import type { AorObject } from '../aor/entities/object.ts';
import type { Run } from '../aor/run.ts';

interface Declaration {
  readonly id?: number;
  readonly name?: string;
  readonly type?: 'FIFO_QUEUE' | 'LIFO_QUEUE' | 'SET' | 'List';
}

export class Collection {
  readonly id: number;
  readonly name: string;
  readonly objects = new List<AorObject>();
  private readonly type: Declaration['type'];
  private readonly $run: Run;

  constructor(run: Run, { id = 0, name = '', type }: Declaration) {
    this.$run = run;
    this.id = id;
    this.name = name;
    this.type = type;
  }

  size(): number {
    return this.objects.length;
  }

  isEmpty(): boolean {
    return this.objects.isEmpty();
  }

  /** With no index, the item that would be taken next; a set cannot say. */
  getItem(index?: number): AorObject | null {
    if (index !== undefined) return this.objects[index] ?? null;
    return this.type === 'SET' ? null : this.type === 'LIFO_QUEUE' ? this.objects.getLast() : this.objects.getFirst();
  }

  addObject(object: AorObject): boolean {
    return this.objects.add(object);
  }

  removeObject(object: AorObject): boolean {
    return this.objects.removeObject(object);
  }

  take(): AorObject | null {
    const { objects, type } = this;
    if (objects.isEmpty()) return null;
    const index = type === 'SET' ? this.$run.random.uniformInt(objects.length - 1) : type === 'LIFO_QUEUE' ? -1 : 0;
    return objects.splice(index, 1)[0];
  }
}
addAccessors(Collection.prototype, ['id', 'name', 'objects']);
