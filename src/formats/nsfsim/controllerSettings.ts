// A controller is the part of an input's own key that can move from one discharge of a machine to another.
import { omit, pick } from 'es-toolkit/object';
import { Extension, EXTENSION_KEY } from './input';
import { isJsonObject, type JsonObject } from './normalise';

export const ControllerSettings = Extension.omit({
  shotTime: true,
  start: true,
  plasma: true,
  sources: true,
  disturbances: true,
});
const KEYS = ControllerSettings.keyof().options;

const ownOf = ({ [EXTENSION_KEY]: own }: JsonObject): JsonObject => (isJsonObject(own) ? own : {});

export const controllerOf = (parameters: JsonObject): JsonObject => pick(ownOf(parameters), KEYS);

/** The changed parameters, in which it takes the place of the input's own. */
export const withController = (parameters: JsonObject, settings: JsonObject): JsonObject => ({
  [EXTENSION_KEY]: { ...omit(ownOf(parameters), KEYS), ...settings },
});
