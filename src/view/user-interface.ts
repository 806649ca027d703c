// What a model says about how it is shown. The kernel carries it without knowing its type.
import type { ModelDefinition } from '../aor/definition.ts';
import type { Presentation } from '../scenario/user-interface/presentation-types.ts';
import type { UserInterface } from '../scenario/user-interface/types.ts';

export function userInterfaceOf({ userInterface }: ModelDefinition): UserInterface {
  return userInterface as UserInterface;
}

export function presentationOf({ userInterface }: ModelDefinition): Presentation {
  return (userInterface as { presentation: Presentation }).presentation;
}
