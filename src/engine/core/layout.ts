// What the core and the TypeScript around it agree on: where the numbers of each record lie, and what their bits mean.
// Both compilers read this file. The core's records are checked against it when they are compiled.

/** Offsets in a body's record, in 64-bit numbers. Lengths are in space units, and angles in radians. */
export const enum Field {
  cos,
  sin,
  angle,
  spin,
  vx,
  vy,
  /** Of the centre of mass. */
  x,
  y,
  /** The radius of its bounding circle. */
  reach,
  /** Two 32-bit integers: its `Flag`s, and one that is negative if no other body is near. */
  flags,
  /** The instant within the step that its motion belongs to. */
  time,
  /** About half its thickness: the length that tolerances are shares of. Infinite for a body that never moves. */
  size = 15,
  invMass,
  invInertia,
  belt,
  /** The body's own accelerations, which last until they are written again. */
  lastingX = 23,
  lastingY,
  lastingSpin,
  /** The acceleration from gravity, from the body's own and from all forces, until `loadEnd`. */
  loadX,
  loadY,
  loadSpin,
  /** Added to the velocity at `loadEnd`, so that a force which varies gives the right position and velocity. */
  kickX,
  kickY,
  kickSpin,
  loadEnd,
  /** The acceleration that contacts and joints have last given it. */
  reactionX,
  reactionY,
  reactionSpin,
  maxSpeed,
  /** What has been applied for the coming step. */
  forceX,
  forceY,
  torque,
  friction,
  restitution,
  layer,
  /** NaN unless it is stated. */
  staticFriction,
  /** For a body that is `struck` and in no island: when that last happened. */
  since,
  count,
}

export const enum Flag {
  /** Immovable by nature. */
  fixed = 1 << 0,
  /** Immovable until it is released. */
  halted = 1 << 1,
  immovable = fixed | halted,
  /** Fixed, but moving by its own velocity. */
  kinematic = 1 << 2,
  solid = 1 << 3,
  /** Its contacts are reported, and push nothing. */
  sensor = 1 << 4,
  /** It has a `maxSpeed`. */
  capped = 1 << 5,
  /** It collides only with the bodies that have been admitted for it. */
  selective = 1 << 6,
  /** A stated value overrules the other body's, unless that is stated too. */
  statesFriction = 1 << 7,
  statesRestitution = 1 << 8,
  /** Its centre of mass is not the origin of its collider. */
  offCentre = 1 << 9,
  /** Its object has yet to lose its accelerations. */
  newlyHalted = 1 << 10,
  /** It has an applied force or torque. */
  forced = 1 << 11,
  /** It has been moved or turned from outside since the last step. */
  moved = 1 << 12,
  /** It has been given a position, so it halts if that is on a border. */
  placed = 1 << 13,
  /** Something has changed that decides what it collides with, or how. */
  changed = 1 << 14,
  border = 1 << 15,
  /** It may have joints or resting contacts. */
  linked = 1 << 16,
  /** It moves with a small island, which is solved exactly. */
  held = 1 << 17,
  /** It belongs to a large island, which the vector solver moves. */
  bulk = 1 << 18,
  /** Nothing fixed holds its large island. */
  floating = 1 << 19,
  /** It waits for a new path. */
  pending = 1 << 20,
  /** With the Euler method: its velocity is half a step ahead, and `intact` if nothing has met it since. */
  shifted = 1 << 21,
  intact = 1 << 22,
  /** An impact has changed its velocity in this step. */
  struck = 1 << 23,
  /** It belonged to a large island in the last step. */
  wasBulk = 1 << 25,
  /** It lies deep in something fixed. */
  buried = 1 << 26,
  /** Its overlaps and misfits have been mended in this step. */
  tidied = 1 << 27,
  /** It tumbles among others that lose energy, which is costly to follow impact by impact. In this step, and in the last. */
  busy = 1 << 28,
  wasBusy = 1 << 29,
  /** Its restitution and friction, where it states none, are those of a named material. */
  hasMaterial = 1 << 30,
}

/** The records before the first object's: the ground that joints without a second body end on, and four borders. */
export const enum Reserved {
  bodies = 5,
}

/** The bits of a world's options. */
export const enum Option {
  /** Bodies push each other. They meet the borders in any case. */
  collide = 1 << 0,
  /** Touches are recorded. */
  detect = 1 << 1,
  euler = 1 << 2,
  bouncingBorders = 1 << 3,
  haltingBorders = 1 << 4,
  torus = 1 << 5,
  /** A pair with a restitution of 1 has no friction unless that is stated. */
  elasticPairsSlide = 1 << 6,
}

export const enum ShapeKind {
  /** A convex polygon with a radius around it. With one vertex it is a disc, and with two a capsule or a segment. */
  convex,
  plane,
  curve,
}

export const enum JointKind {
  rod,
  rope,
  pulley,
  pivot,
  weld,
  /** A slides along a line of B. With `sprungWheel` it also turns, and its motor turns it. */
  slider,
  sprungWheel,
  gear,
  /** The two driven wheels of A, on the ground that is seen from above. */
  drive,
}

/** Offsets in a joint's record, in 64-bit numbers. */
export const enum JointField {
  /** From the centre of mass, in the frame of the body. */
  anchorAX,
  anchorAY,
  anchorBX,
  anchorBY,
  wheelAX,
  wheelAY,
  wheelBX,
  wheelBY,
  /** What it holds now, and how fast that changes during the step. */
  length,
  lengthRate,
  /** Angles, or a slider's travel. */
  lowerStop,
  upperStop,
  motorSpeed,
  /** The greatest torque or force of the motor. */
  motorLimit,
  breakForce,
  /** For whoever reads and clears them, the sums over time of its tension, of its motor, and of its stops. */
  carried,
  driven,
  stopped,
  /** Two 32-bit integers: its `JointFlag`s and its `JointKind`. */
  flags,
  count = 27,
  // Only a pulley has wheels, so other kinds keep their own numbers there.
  /** A slider's unit vector, in the frame of B. */
  axisX = wheelAX,
  axisY = wheelAY,
  /** What `ratio` times the angle of A, less that of B, is held at. */
  restAngle = wheelBX,
  ratio = wheelBY,
  /** Of a drive, whose `motorSpeed` is that of its left wheel. */
  halfTrack = wheelAX,
  rightSpeed = wheelAY,
}

export const enum JointFlag {
  broken = 1 << 0,
  /** A rope that was hauled in also stops its load, or a jump in its length would fling that. */
  hauled = 1 << 1,
  removed = 1 << 2,
  /** Its stops are so far off that the tick is solved without their rows. */
  farFromStops = 1 << 3,
}

/** Two bodies that touched in a step, in 64-bit numbers. */
export const enum TouchField {
  /** Slots; `a` is the lower. */
  a,
  b,
  /** Where the impulse acted on average. */
  x,
  y,
  /** From `a` to `b`, at the point that pushed hardest. */
  normalX,
  normalY,
  impulse,
  count = 8,
}

/** An impact on a border, in 64-bit numbers. */
export const enum BorderHitField {
  slot,
  /** Counter-clockwise from the bottom. */
  side,
  x,
  y,
  impulse,
  count,
}

/** An agent's field of view, in 64-bit numbers. */
export const enum ViewField {
  slot,
  radius,
  /** Of the angle between the middle and either edge. */
  cosHalf,
  sinHalf,
  /** The viewing direction and the apex, in the frame of the body. */
  aheadX,
  aheadY,
  apexX,
  apexY,
  count,
}

/** Offsets in the record of a member of a crowd, in 64-bit numbers. Lengths are in space units. */
export const enum MemberField {
  radius,
  /** The gap to whoever is in the way of its heading. */
  room,
  /** The direction of its route, or the null vector if it stands. */
  wishX,
  wishY,
  /** The length of its way, or 0 if it stands. */
  rest,
  /** How many close to it have a shorter way. */
  closeAhead,
  /** At first the sum of the repulsions, and then the direction that it tries. */
  headingX,
  headingY,
  layer,
  /** How much it steps aside. */
  leftward,
  /** The most that it wants. */
  speed,
  timeGap,
  x,
  y,
  /** The velocity that it chooses. */
  vx,
  vy,
  count,
}

/** What a body is to the agents that search. */
export const enum Role {
  none,
  /** Not perceived, but it may hide others. */
  blocker,
  disc,
  /** Any other shape that holds its centre of mass. */
  filled,
  hollow,
}

/** Of walkers, from outline to outline. None steps aside sooner, and by here the repulsion has faded. */
export const enum Sight {
  metres = 1,
}

export const enum Image {
  /** So much of a world's image crosses between the core and the host at a time. */
  windowBytes = 1 << 16,
}

/** The buffers that the host reads or fills. */
export const enum Table {
  bodies,
  joints,
  touches,
  earlierTouches,
  borderHits,

  doomed,
  admitted,
  views,
  roles,
  marks,
  blocks,
  sighted,
  sightedEnds,

  members,
  neighbours,
}
