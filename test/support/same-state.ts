// Compares two runs field by field, however private, so that state which a snapshot leaves out is found even where it
// has no visible effect yet. A new field is compared unless it is listed here.

/** By class: the fields that are indexes, caches or scratch, and so may depend on a run's history. */
const REBUILT = {
  Run: 'definition print settings givenFunctions',
  Connectors: 'version',
  Placement: 'freePlaces',
  Population: 'bodiesVersion byId knowsAutomaticIds births unions extents memberships masks lastMask',
  Extent: 'members isLent',
  AorObject: '$birth',
  Space: 'index reshaped watchers',
  ...{ Field: 'walls diffusion', Lattice: 'walls pieces irregular', Route: 'floor targets maps' },
  Walking: 'crowd model current last walkers',
  Grid: 'isAllBuilt cells',
  Agents: 'slots slotted prefetched',
  GridPhysics: 'listed sight',
  Statistics: 'named',
  Rounding: 'tallies',
  TurnOrder: 'indexes isPassive areIndependent usesBodies',
  EventLog: 'listeners',
  PhysicalState: 'indexSlot ownsTraits written',
  Connector: '$isChanged',
  Pivot: '$statedAt',
  Percepts: 'earlier',
  RateSystem: 'starts slopes',
  Physics2D: 'surveyedVersion',
  Synchronizer: 'bodiesVersion layoutVersion hasHadViewers motion written',
  Connections: 'layoutVersion removedVersion transferredVersion jointed sprung',
  RangeSensors: 'fans index',
  Perception: 'states groups groupOf active rowOf sensor shadows',
  Integrator: 'layoutVersion knownSprings units stiffness',
  VerletIntegrator: 'leastDepths strays',
  Ticks: 'reaching keeping errorTest',
  Forces: 'takesPart',
  Trials: 'numbers',
  Drags: 'terms sum',
  Springs: 'tensions areStrained dampingShares',
  Pull: 'tree',
  ColliderIndex: 'large smallRadius changesUntilSurvey largeAtSurvey',
  BridgedWorld: 'defaultMaterial defaultContactMaterial',
  ...{ Disc: 'id', Hull: 'id edges', HalfPlane: 'id', Curve: 'id' },
};

function skipped(value: object): string[] {
  const names = [];
  for (let holder = value; (holder = Object.getPrototypeOf(holder));)
    if (Object.hasOwn(holder, 'constructor')) names.push(...(REBUILT[holder.constructor.name]?.split(' ') ?? []));
  return names;
}

/** By class, what stands for the fields of an instance that has spare room. */
const CONTENTS = {
  Map: (map) => ({ ...map, entries: [...map] }),
  Set: (set) => ({ ...set, entries: [...set] }),
  IntList: ({ items, length }) => items.slice(0, length),
  Grid: (grid) => ({ ...grid, withProperties: grid.region() }),
  EventQueue: (queue) => ({ ...queue, byStep: queue.list() }),
  Population: (population) => ({ ...population, objects: population.objects() }),
  Percepts: (percepts) => (percepts.present.slots.length > 0 ? percepts : {}),
  // Which bodies share equal values depends on the order in which they got them.
  PhysicalState: (state) => ({ ...state, traits: { ...state.traits } }),
  MovingState: (state) => CONTENTS.PhysicalState(state),
  // Which links are still packed depends on what has been asked.
  LinkIndex: (index) => index.all().map((links) => [links.owner, links.living(), links.weights]),
  CoreState: (core) => ({ image: core.save() }),
  ContactSet: (touches) => ({
    present: touches.list(),
    ended: touches.listEnded().map(({ a, b }) => [a.owner, b.owner]),
  }),
};

const partsOf = (value) => CONTENTS[classOf(value)]?.(value) ?? value;
const classOf = (value) => Object.getPrototypeOf(value)?.constructor?.name;

/** The paths at which they differ, one for each field of each class. */
export function differences(original: object, restored: object): string[] {
  const found = new Map();
  const partners = new Map();
  const pending = [[original, restored, 'run', 'Run']];
  for (const [a, b, path, field] of pending) {
    const differ = (how) => found.has(field) || found.set(field, `${field} at ${path}: ${how}`);
    if (Object.is(a, b) || (typeof a === 'function' && typeof b === 'function')) continue;
    if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null)
      differ(`${String(a)}, ${String(b)}`);
    else if (classOf(a) !== classOf(b)) differ(`a ${classOf(a)}, a ${classOf(b)}`);
    else if (partners.has(a)) {
      if (partners.get(a) !== b) differ('shared in one only');
    } else {
      partners.set(a, b);
      const [left, right, skip] = [partsOf(a), partsOf(b), skipped(a)];
      const isPlain = ArrayBuffer.isView(a) || ['Object', 'Array', 'Map', 'Set', undefined].includes(classOf(a));
      for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
        if (!skip.includes(key))
          pending.push([left[key], right[key], `${path}.${key}`, isPlain ? field : `${classOf(a)}.${key}`]);
      }
    }
  }
  return [...found.values()];
}
