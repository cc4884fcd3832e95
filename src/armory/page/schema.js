// What the character file's schema says of a key.
import { kind, world } from './state.js';

/**
 * @typedef {object} Shape
 * @property {string[]} keys Those of a table.
 * @property {string[]} types
 * @property {string[]} choices
 * @property {string[]} names Of the types that it is made from.
 * @property {string} about
 * @property {number | undefined} least
 * @property {number | undefined} most
 * @property {number | undefined} length Of a list that has one length.
 * @property {any} usual
 */

/** A schema, with all that it refers to or is a union of. @param {any} schema @returns {any[]} */
function opened(schema) {
  if (typeof schema !== 'object') return [];
  const target = schema.$ref && world.forms.schema.$defs[schema.$ref.split('/').at(-1)];
  return [schema, ...[target, schema.anyOf, schema.oneOf, schema.allOf].flat().flatMap(opened)];
}

/** @param {string[]} key @returns {Shape} */
function read(key) {
  const root = world.forms.schema.anyOf.find((/** @type {any} */ form) => form.properties.kind.const === kind());
  const forms = key.reduce(
    (holders, step) =>
      holders.flatMap((form) => opened(form.properties?.[step] ?? (form.additionalProperties || form.items))),
    opened(root),
  );
  const each = (/** @type {string} */ word) => forms.flatMap((form) => form[word] ?? []);
  return {
    keys: each('properties').flatMap(Object.keys),
    types: each('type'),
    choices: [...each('enum'), ...each('const')],
    names: each('$ref').map((path) => path.split('/').at(-1)),
    about: each('description')[0] ?? '',
    least: each('minimum')[0],
    most: each('maximum')[0],
    length: each('maxItems')[0],
    usual: forms.find((form) => 'default' in form)?.default,
  };
}

/** @type {Map<string, Shape>} */
const known = new Map();

/** @param {string[]} key */
export function shapeAt(key) {
  const name = JSON.stringify([kind(), key]);
  const shape = known.get(name) ?? read(key);
  known.set(name, shape);
  return shape;
}
