// The elements under `UserInterface`.
import { shape } from './declare.ts';

export const USER_INTERFACE = {
  UserInterface: shape('How the scenario is shown and controlled.', { content: 'markup', isLenient: true }),
};
