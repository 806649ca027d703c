// What a p2 user may try that cannot work here, since the scenario's objects own the world, and the way to do it.

const WORLD = {
  addBody: "Create an object, as with Sim.create('Type', { x, y }) in a rule. It then gets a body.",
  removeBody: 'Destroy its object, as with Sim.destroy(object) in a rule.',
  addConstraint: "Create a connector, as with Sim.create('Rod', { a, b }) in a rule.",
  removeConstraint: 'Destroy its connector, as with Sim.destroy(connector) in a rule.',
  addSpring: "Create a Spring, as with Sim.create('Spring', { a, b, stiffness }) in a rule.",
  removeSpring: 'Destroy its connector, as with Sim.destroy(connector) in a rule.',
  addContactMaterial: 'Set friction and restitution on the objects.',
  disableBodyCollision: 'Put the two objects on different layers.',
  clear: 'Create a new simulation.',
};

const BODY = {
  addShape: 'Set shape2D, and its size or points, on the object.',
  removeShape: 'Set shape2D, and its size or points, on the object.',
  fromPolygon: 'Set shape2D to polygon, and points, on the object.',
  setDensity: 'Set m on the object.',
  sleep: 'Set physicsType to INFINITE_MASS on the object.',
};

/** The fields of a body that follow from its object. */
const FIELDS = {
  mass: 'Set m on the object.',
  invMass: 'Set m on the object.',
  inertia: 'It follows from m, the shape and inertia on the object.',
  invInertia: 'It follows from m and the shape of the object.',
  type: 'Set physicsType on the object.',
  fixedRotation: 'Set it on the object.',
  collisionResponse: 'Set sensor on the object.',
  damping: 'Add a <Drag> to the <Forces>.',
  angularDamping: 'Apply a torque against omegaZ in a rule.',
  fixedX: 'Give the object a minValue and a maxValue.',
  fixedY: 'Give the object a minValue and a maxValue.',
  gravityScale: 'Set ay on the object.',
  allowSleep: 'Nothing sleeps.',
};

export type OwnedField = keyof typeof FIELDS;

/** Those of them that are the same for all bodies. */
export const CONSTANT_FIELDS = {
  damping: 0,
  angularDamping: 0,
  fixedX: false,
  fixedY: false,
  gravityScale: 1,
  allowSleep: false,
};

export function refuse(what: string, way: string): never {
  throw new Error(`${what} cannot work in the world of a scenario. ${way}`);
}

export function refuseField(name: OwnedField): never {
  refuse(`Writing body.${name}`, FIELDS[name]);
}

function refuseMethods(prototype: object, owner: string, ways: Readonly<Record<string, string>>): void {
  for (const [name, way] of Object.entries(ways))
    Object.defineProperty(prototype, name, { value: () => refuse(`${owner}.${name}`, way) });
}

export const refuseWorldMethods = (prototype: object): void => refuseMethods(prototype, 'world', WORLD);
export const refuseBodyMethods = (prototype: object): void => refuseMethods(prototype, 'body', BODY);
