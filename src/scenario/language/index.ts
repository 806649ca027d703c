// The language, declared once.
import { USER_INTERFACE } from './user-interface.ts';

export const LANGUAGE = { ...USER_INTERFACE };
