// What a model takes from other files, and the links between its objects.
import { OFF, optional, required, shape } from './declare.ts';
import { boolean, name, number, oneOf, orExpression, path, reference } from './values.ts';

export const DATA = {
  Table: shape('A [table in a file](data.md), which code reads as `Table.name` and `from` turns into objects.', {
    attributes: {
      name: required(name, 'Its name.'),
      file: required(path, "A file with commas, semicolons or tabs, in the scenario's folder."),
      encoding: optional(path, 'Such as `windows-1252`. A byte order mark wins over it.', { default: 'UTF-8' }),
      decimal: optional(oneOf('point', 'comma'), 'The decimal mark.', { default: 'what the numbers in the file show' }),
    },
  }),
  Script: shape('A [JavaScript or TypeScript module](scripts.md). Each simulation has its own instance.', {
    attributes: {
      src: required(path, "Its file, in the scenario's folder."),
      as: required(name, 'The name by which code reaches its exports.'),
    },
  }),
  Network: shape(
    '[Links between objects](networks.md), which code reaches as `Network.name`. The first links come from one of `model`, `from` and `groupBy`.',
    {
      attributes: {
        name: required(name, 'Its name.'),
        of: required(reference('object type'), 'What it links, subtypes included.'),
        directed: optional(boolean, 'A link leads only from its first object to its second.', OFF),
        model: optional(oneOf('random', 'smallWorld', 'scaleFree'), 'Draws the links at random.'),
        degree: optional(orExpression(number({ minimum: 0 })), 'With `model`: the mean number of neighbours.'),
        rewire: optional(
          orExpression(number({ minimum: 0, maximum: 1 })),
          'With `smallWorld`: the chance that a link of the ring is moved.',
          { default: '0.1' },
        ),
        from: optional(reference('table'), 'A table with the ids `a` and `b`, and perhaps a `weight`.'),
        groupBy: optional(name, 'A property. All objects with equal values of it are linked.'),
      },
    },
  ),
};
